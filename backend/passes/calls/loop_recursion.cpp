// Turns a function's calls to itself into jumps.
//
// That is all a `jal` is, and the guest keeps its own stack. Each return then first compares $ra
// with the function's own return sites. The recursion becomes a loop, whose registers stay in the
// host's instead of passing through memory at every call.
#include <algorithm>

#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr uint32_t largest_base_case = 12;  // in instructions, with the test for it

// Half of all calls may end at once in the base case. With the call's own copy of that and of the
// test, it goes straight back to the one return site. Gives the block that the call should go to.
BlockId peel_base_case(Function& function, BlockId return_site) {
  Block test = function.blocks.front();
  if (test.terminator.kind != Terminator::Kind::Branch) return 0;
  for (BlockId& next : test.terminator.successors) {
    Block base = function.blocks[next];
    if (base.terminator.kind != Terminator::Kind::Return) continue;
    if (test.steps + base.steps > largest_base_case) continue;
    base.terminator.successors = {return_site};
    base.is_entry = test.is_entry = false;
    base.is_inlined = test.is_inlined = true;
    next = function.add(std::move(base));
    return function.add(std::move(test));
  }
  return 0;
}

}  // namespace

void loop_recursion(Function& function, PassStatistics& statistics) {
  // A return in code that is shared with another function would not know the return sites.
  const auto jumps_away = [](const Block& block) {
    return block.terminator.kind == Terminator::Kind::TailJump;
  };
  if (std::ranges::any_of(function.blocks, jumps_away)) return;

  std::vector<BlockId> calls;
  std::vector<BlockId> return_sites;
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    Terminator& terminator = function.blocks[id].terminator;
    if (terminator.kind != Terminator::Kind::Call) continue;
    if (terminator.value != terminator.value.like(function.address())) continue;
    calls.push_back(id);
    return_sites.push_back(terminator.successors.front());
    terminator = {.kind = Terminator::Kind::Jump, .successors = {0}, .pc = terminator.pc};
  }
  statistics.recursive_calls_looped += return_sites.size();

  for (Block& block : function.blocks) {
    if (block.terminator.kind == Terminator::Kind::Return)
      block.terminator.successors = return_sites;
  }
  for (size_t index = 0; index < calls.size(); ++index) {
    const BlockId callee = peel_base_case(function, return_sites[index]);
    function.blocks[calls[index]].terminator.successors = {callee};
  }
}

}  // namespace marsc::backend
