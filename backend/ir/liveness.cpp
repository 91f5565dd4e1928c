#include "backend/ir/liveness.h"

#include <ranges>

namespace marsc::ir {

Liveness::Liveness(const Module& module, const Function& function, const FlowGraph& graph)
    : module_(module), live_in_(function.blocks.size()) {
  std::vector<RegisterSet> written(function.blocks.size());
  for (BlockId id : graph.order()) {
    const Block& block = function.blocks[id];
    for (const Statement& s : std::views::reverse(block.statements)) {
      live_in_[id] = before(s, live_in_[id]);
      written[id] |= s.writes();
    }
    live_in_[id] |= block.idle_operands;
    if (block.tests_deadline) live_in_[id] |= block.resume_needs;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (BlockId id : std::views::reverse(graph.order())) {
      const RegisterSet live =
          live_in_[id] | (before_terminator(function.blocks[id]) - written[id]);
      changed |= live != live_in_[id];
      live_in_[id] = live;
    }
  }
}

RegisterSet Liveness::before_terminator(const Block& block) const {
  const Terminator& terminator = block.terminator;
  RegisterSet live = terminator.value ? terminator.value->reads : RegisterSet();
  live |= module_.needed_after(terminator);
  if (block.version == Version::Fast) live.add(var::iteration);  // steps are counted by it
  for (BlockId successor : terminator.successors) live |= live_in_[successor];
  return live;
}

RegisterSet Liveness::before(const Statement& statement, RegisterSet after) const {
  RegisterSet live = (after - statement.writes()) | statement.reads();
  if (statement.hands_over()) live |= statement.resume_needs;
  if (statement.can_fault()) live |= statement.shown;
  if (module_.precise && (statement.can_fault() || statement.kind == Statement::Kind::Syscall)) {
    live |= module_.observable;
  }
  return live;
}

}  // namespace marsc::ir
