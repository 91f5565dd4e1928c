// Chooses where the dispatcher may enter a function, besides its head.
//
// An entry forgets all that was known about the registers, so there are few: the return sites,
// where nothing is known anyway, the places where a run goes on after it has waited, and loops that
// the run may stay in for good. The plain copies lead back to these from anywhere else.
#include <algorithm>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

bool holds(const Function& function, uint32_t address) {
  return std::ranges::any_of(function.blocks, [&](const Block& block) {
    return !block.is_inlined && (address - block.address) / 4 < block.steps;
  });
}

bool may_be_main_loop(const Function& function, const Loop& loop) {
  const auto is_inlined = [&](BlockId id) { return function.blocks[id].is_inlined; };
  // A recursion is soon back by way of its head.
  const auto recurs = [&](BlockId id) {
    const Block& block = function.blocks[id];
    const Terminator& exit = block.terminator;
    return exit.kind == Terminator::Kind::Return && !exit.successors.empty() && !block.is_inlined;
  };
  if (std::ranges::any_of(loop.blocks, recurs)) return false;
  return loop.parent == nullptr && !loop.makes_calls &&
         (!loop.is_innermost || loop.makes_syscalls ||
          std::ranges::any_of(loop.blocks, is_inlined));
}

}  // namespace

void choose_entries(const Module& module, Function& function, const PassOptions& options) {
  const auto enter_at = [&](BlockId id) {
    Block& block = function.blocks[id];
    block.is_entry |= !block.is_inlined && module.function_at(block.address) == nullptr;
  };

  // Precise code leaves for every device access and exception, and comes back at the next loop.
  // So does a debugger's code, wherever it was stopped.
  const auto is_here = [&](uint32_t address) { return holds(function, address); };
  const bool every_loop = function.is_quick || !options.restructure ||
                          module.program->has_handler() || options.tripwires != nullptr ||
                          std::ranges::any_of(options.resume_at, is_here);
  const FlowGraph graph(function);
  for (const Loop& loop : graph.loops()) {
    if (every_loop || may_be_main_loop(function, loop)) enter_at(loop.header);
  }
  for (BlockId id : graph.order()) {
    const Block& block = function.blocks[id];
    const bool waits = !block.statements.empty() && block.statements.back().may_wait();
    const Terminator::Kind exit = block.terminator.kind;
    if (exit == Terminator::Kind::Call || (waits && exit == Terminator::Kind::Jump)) {
      enter_at(block.terminator.successors.front());
    }
  }
}

// Each costs a reader a line and a label, so return sites are left out: the interpreter runs on
// from one to the next loop or call. It can only find itself in a function that calls it or calls
// other functions, and should not be left to run that function's loops for good.
void choose_few_entries(const Module& module, Function& function) {
  const bool exposed = function.makes_calls() || function.calls_interpreter();
  const FlowGraph graph(function);
  for (const Loop& loop : graph.loops()) {
    if (module.precise || (exposed && loop.parent == nullptr)) {
      function.blocks[loop.header].is_entry = true;
    }
  }
}

}  // namespace marsc::backend
