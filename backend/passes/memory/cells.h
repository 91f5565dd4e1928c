// Cells: variables that hold copies of stack slots and of labelled variables.
//
// Unoptimised code keeps everything in memory, and so each step of a computation waits for the
// store before it. Every store is still made, so memory is exact wherever the run stops. But its
// value also goes into a cell, and later loads read that. To the other passes a cell is one more
// register, so a loop that counts in a stack slot is a counted loop.
#pragma once

#include <map>
#include <set>

#include "backend/ir/ir.h"

namespace marsc::backend {

struct Place {
  bool is_in_frame = false;
  int64_t offset = 0;  // from the frame's anchor, or else an address
  uint8_t size = 4;
  ir::Type type = ir::Type::I32;

  auto operator<=>(const Place&) const = default;
};

// The cell of a byte or a halfword may have anything in its upper bits.
class Cells {
 public:
  // These two give 0 if there is none. There are only so many.
  ir::Variable find(const Place& place) const;
  ir::Variable find_or_add(const Place& place);

  const Place& place_of(ir::Variable cell) const { return places_[cell - ir::var::first_cell]; }
  ir::RegisterSet in_frame() const { return in_frame_; }
  ir::RegisterSet overlapping(const Place& place, ir::RegisterSet among) const;
  // What a load of the place would give, worked out from the cells in `cached`; or null.
  ir::Value read(ir::ValuePool& values, const Place& place, bool sign_extends,
                 ir::RegisterSet cached) const;

 private:
  std::map<Place, ir::Variable> cells_;
  std::array<Place, ir::var::register_count - ir::var::first_cell> places_;
  std::map<ir::Type, ir::Variable> used_;
  ir::RegisterSet in_frame_;
};

// Before each store that might go anywhere stands a GuardApart whose `b` is the frame's anchor and
// whose `length` is the store's size. Replaces it by guards for the slots whose cells are still to
// be read. `pointed_at` has the offsets of the frame's objects whose addresses are taken.
void guard_cells(const ir::Module& module, ir::Function& function, const Cells& cells,
                 const std::set<int64_t>& pointed_at);

}  // namespace marsc::backend
