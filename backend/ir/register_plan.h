// Decides, for the start of each block, which guest registers are in host registers.
//
// A register is loaded from the Context when first read, and stored as late as possible: before
// control leaves the function, or on an edge to a block that does not hold it. A loop without calls
// holds all that it uses. Only what is still live is ever stored.
#pragma once

#include "backend/ir/liveness.h"

namespace marsc::ir {

struct Residence {
  RegisterSet held = {};   // available as values
  RegisterSet dirty = {};  // those of them that the Context may not have
  // Results of float arithmetic that may be any NaN. More arithmetic does not mind, so the
  // canonical one is chosen only if the bits come to be seen.
  RegisterSet raw = {};
  // Steps run but not yet added to the counter. Adding them only where paths that disagree meet
  // leaves about one addition for each loop and each two-way choice.
  int64_t uncounted_steps = 0;
  // In the fast copy of a loop the counter also lacks this many for each earlier iteration, which
  // leaves no addition at all on the loop's main path.
  int64_t steps_per_iteration = 0;

  bool stays_raw(Value assigned) const {
    return assigned->op == Op::CanonicalNan || raw.contains(assigned.variable().value_or(0));
  }
  // What a syscall wants in the Context beforehand.
  static RegisterSet stored_for(const Module& module, const Statement& syscall);
};

// Indexed by block.
std::vector<Residence> plan_registers(const Module& module, const Function& function,
                                      const FlowGraph& graph, const Liveness& liveness);

// Of a guest register, within abi::Registers.
size_t slot_offset(Variable v);

}  // namespace marsc::ir
