// Removes assignments and loads whose result nothing reads. One that can fault keeps its check.
#include <ranges>

#include "backend/ir/liveness.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

bool remove_in(Block& block, const Liveness& liveness) {
  const auto is_dead = [](const Statement& s) {
    const bool only_writes = s.kind == Statement::Kind::Assign || s.kind == Statement::Kind::Load;
    const bool always_passes = s.kind == Statement::Kind::Guard && s.a.is(1);
    return (only_writes && s.target == 0 && !s.checked) || always_passes;
  };
  RegisterSet live = liveness.before_terminator(block);
  for (Statement& s : std::views::reverse(block.statements)) {
    const bool copies_itself = s.kind == Statement::Kind::Assign && s.a.variable() == s.target;
    if (s.target < var::first_temporary && (!live.contains(s.target) || copies_itself))
      s.target = 0;
    if (!is_dead(s)) live = liveness.before(s, live);
  }
  return std::erase_if(block.statements, is_dead) != 0;
}

}  // namespace

void remove_dead_code(const Module& module, Function& function) {
  // Removing one assignment can make another dead in an earlier block, but long chains are rare.
  constexpr int most_rounds = 3;
  const FlowGraph graph(function);
  bool changed = true;
  for (int round = 0; changed && round < most_rounds; ++round) {
    const Liveness liveness(module, function, graph);
    changed = false;
    for (BlockId id : graph.order()) changed |= remove_in(function.blocks[id], liveness);
  }
}

}  // namespace marsc::backend
