// Makes $at unobservable, so that the assignments which only carry a value within a
// pseudo-instruction are dead.
//
// Only a jump into the middle of one can see what they left. This applies where a program shows no
// sign of such a jump, and the runtime then refuses to make one.
#include <algorithm>

#include "backend/ir/liveness.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;
using Exit = Terminator::Kind;
using isa::reg::at;
using isa::reg::ra;

// Whether the block does more with a code address than to link, save, restore and return.
bool may_compute_code_address(const Block& block) {
  const Terminator& exit = block.terminator;
  const bool transfers = exit.kind == Exit::Call || exit.kind == Exit::TailJump;
  if (transfers && !exit.value.constant()) return true;
  return std::ranges::any_of(block.statements, [&](const Statement& s) {
    if (s.kind == Statement::Kind::Store) return s.a->reads.contains(ra);
    const bool links = exit.kind == Exit::Call && s.pc == exit.pc;
    const bool sets = s.target == ra && s.kind != Statement::Kind::Load && !links;
    return sets || s.reads().contains(ra);
  });
}

bool passes_at_across_calls(const Module& module, const Function& function) {
  const FlowGraph graph(function);
  const Liveness liveness(module, function, graph);
  return std::ranges::any_of(graph.order(), [&](BlockId id) {
    const Block& block = function.blocks[id];
    const bool calls = block.terminator.kind == Exit::Call;
    return (block.is_entry && liveness.at_start(id).contains(at)) ||
           (calls && liveness.at_start(block.terminator.successors.front()).contains(at));
  });
}

}  // namespace

void omit_at(Module& module) {
  if (module.precise) return;
  const RegisterSet observable = module.observable;
  module.observable.remove(at);
  const auto may_show_at = [&](const Function& function) {
    return function.calls_interpreter() ||
           std::ranges::any_of(function.blocks, may_compute_code_address) ||
           passes_at_across_calls(module, function);
  };
  if (std::ranges::any_of(module.functions, may_show_at)) module.observable = observable;
}

}  // namespace marsc::backend
