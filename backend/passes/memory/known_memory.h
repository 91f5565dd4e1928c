// What is known at one point of a function about its frame and its cells.
#pragma once

#include "backend/ir/value.h"

namespace marsc::backend {

// Offsets in a frame count from the value that $sp had at some point of the function, its anchor. A
// new one is taken wherever $sp is lost track of. After a call or at an entry $sp is taken to be
// where it should be: nothing is cached there, so the anchor is merely defined afresh by it.
using Anchor = std::pair<uint32_t, size_t>;  // a block, and how many statements into it

struct KnownMemory {
  Anchor anchor = {};
  bool is_guarded = false;        // the anchor's frame is all there, in the stack
  ir::RegisterSet pointers = {};  // the variables that have `offsets`
  std::array<int32_t, ir::var::first_single_cell> offsets = {};
  ir::RegisterSet constants = {};  // the variables that seem to hold one
  ir::RegisterSet cached = {};     // the cells that equal their places
  ir::RegisterSet exposed = {};    // those of them that an unknown store is expected to reach

  std::optional<int64_t> offset_of(ir::Value value) const;
  void assign(ir::Variable target, ir::Value value);  // null for anything
  void forget(ir::RegisterSet variables);
  // The pointers that `other` does not agree on.
  ir::RegisterSet disputed(const KnownMemory& other) const;
  bool shares_frame(const KnownMemory& other) const;
};

// The bytes round an anchor that its one guard stands for.
struct FrameExtent {
  int64_t begin = 0;
  int64_t end = 1;
  uint8_t alignment = 1;
  int64_t aligned_offset = 0;

  // False if the access would make the guard fail where it need not.
  bool include(int64_t offset, uint8_t size);
};

}  // namespace marsc::backend
