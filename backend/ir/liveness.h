// Which registers may still be read.
//
// Nothing is assumed about code outside the function: a call or a return can land anywhere, even in
// the middle of a pseudo-instruction, so every observable register is live across one.
#pragma once

#include "backend/ir/flow_graph.h"

namespace marsc::ir {

class Liveness {
 public:
  Liveness(const Module& module, const Function& function, const FlowGraph& graph);

  RegisterSet at_start(BlockId block) const { return live_in_[block]; }
  RegisterSet before_terminator(const Block& block) const;
  RegisterSet before(const Statement& statement, RegisterSet after) const;

 private:
  const Module& module_;
  std::vector<RegisterSet> live_in_;
};

}  // namespace marsc::ir
