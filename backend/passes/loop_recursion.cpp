// Turns a function's calls to itself into jumps.
//
// That is all a `jal` is, and the guest keeps its own stack. Each return then first compares $ra
// with the function's own return sites. The recursion becomes a loop, whose registers stay in the
// host's instead of passing through memory at every call.
#include <algorithm>

#include "backend/passes/passes.h"

namespace marsc::backend {

using namespace ir;

void loop_recursion(Function& function, PassStatistics& statistics) {
  // A return in code that is shared with another function would not know the return sites.
  const auto jumps_away = [](const Block& block) {
    return block.terminator.kind == Terminator::Kind::TailJump;
  };
  if (std::ranges::any_of(function.blocks, jumps_away)) return;

  std::vector<BlockId> return_sites;
  for (Block& block : function.blocks) {
    Terminator& terminator = block.terminator;
    if (terminator.kind != Terminator::Kind::Call) continue;
    if (terminator.value != terminator.value.like(function.address())) continue;
    return_sites.push_back(terminator.successors.front());
    terminator = {.kind = Terminator::Kind::Jump, .successors = {0}, .pc = terminator.pc};
  }
  statistics.recursive_calls_looped += return_sites.size();

  for (Block& block : function.blocks) {
    if (block.terminator.kind == Terminator::Kind::Return)
      block.terminator.successors = return_sites;
  }
}

}  // namespace marsc::backend
