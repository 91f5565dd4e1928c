// Works out whether several iterations of a fast loop can run side by side, one in each lane.
//
// One iteration is followed with symbols for values. Where its paths part, each is followed under
// its condition, and where they meet the registers are chosen by those. What comes out is a list of
// accesses, and each register's value at the end in terms of those at the start.
#pragma once

#include <map>

#include "backend/ir/liveness.h"
#include "backend/wasm/binary/opcodes.h"
#include "backend/wasm/loops/sweeps.h"

namespace marsc::backend::wasm {

inline constexpr uint32_t vector_bytes = 16;

struct VectorPlan {
  struct Access {
    Sweeps::Member place;
    ir::Value loaded = {};  // a temporary of the plan's own, for a load
    ir::Value stored = {};
    ir::Value condition = {};  // of a store
  };

  // Whether it can differ from lane to lane.
  bool varies(ir::Value value) const;
  uint32_t lanes() const { return vector_bytes / size; }

  uint8_t size = 0;  // of every access. Anything narrower than a word is only filled or copied.
  std::vector<Access> accesses;
  ir::Value repeats;      // the number of the last iteration
  ir::Value extra_steps;  // of an iteration, beyond the steps_per_iteration of its Residence

  std::map<ir::Variable, ir::Value> inductions;  // and what each iteration adds to them
  std::map<ir::Variable, ir::Value> sums;        // and their values after an iteration
  // If the vectors may take the last iteration too: where the loop ends, and the values that the
  // other registers then have.
  std::optional<std::pair<ir::BlockId, ir::BlockId>> exit;
  std::map<ir::Variable, ir::Value> results;
  ir::Variable first_loaded = 0;
};

// The instruction for an operation on words, or nothing.
std::optional<Opcode> lane_opcode(ir::Op op);

std::optional<VectorPlan> plan_vectors(const ir::Function& function, const ir::FlowGraph& graph,
                                       const ir::Liveness& liveness, const ir::Loop& loop,
                                       const Sweeps& sweeps, int64_t steps_per_iteration);

}  // namespace marsc::backend::wasm
