// Copies small leaf routines into their callers, where that leaves a loop or a small routine with
// no calls at all. Anywhere else it would cost compile time and gain little, since one remaining
// call sends the registers through memory anyway.
#include <algorithm>
#include <ranges>
#include <set>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;
using Exit = Terminator::Kind;

// In instructions. A routine with a loop of its own spreads the cost of its call over that loop.
constexpr uint32_t largest_routine = 128;
constexpr uint32_t largest_wrapper = 48;  // a routine without loops, once its calls are inlined
constexpr uint32_t largest_routine_with_loop = 24;
constexpr uint32_t most_growth_per_loop = 256;
constexpr int deepest_nesting = 3;

bool is_small_leaf(const Function& function) {
  if (function.steps() > largest_routine) return false;
  for (const Block& block : function.blocks) {
    const Terminator& terminator = block.terminator;
    if (terminator.kind == Exit::Call || terminator.kind == Exit::TailJump) return false;
    for (const Statement& s : block.statements) {
      if (s.kind == Statement::Kind::Syscall) return false;
    }
  }
  return function.steps() <= largest_routine_with_loop || FlowGraph(function).loops().empty();
}

bool writes_ra(const Statement& s) { return s.writes().contains(isa::reg::ra); }

// Whether $ra is sure to hold the return site, from this call up to the callee's return.
bool keeps_link(const Block& call, const Block& return_site, const Function& callee) {
  const auto statements = std::views::reverse(call.statements);
  const auto link = std::ranges::find_if(statements, writes_ra);
  if (link == statements.end() || link->kind != Statement::Kind::Assign) return false;
  return link->a == link->a.like(return_site.address) &&
         std::ranges::none_of(callee.blocks, [](const Block& block) {
           return std::ranges::any_of(block.statements, writes_ra);
         });
}

// Whether some later `jr $ra` may still find this call's link, and so come back a second time. Real
// games do that, and the return site must then stay an entry.
bool link_outlives_call(const Module& module, const Function& caller, BlockId return_site) {
  std::vector<std::pair<const Function*, BlockId>> work = {{&caller, return_site}};
  std::set<const Block*> seen;
  while (!work.empty()) {
    const auto [function, id] = work.back();
    work.pop_back();
    const Block& block = function->blocks[id];
    if (!seen.insert(&block).second || std::ranges::any_of(block.statements, writes_ra)) continue;
    const Terminator& terminator = block.terminator;
    if (terminator.kind == Exit::Return) return true;
    for (BlockId next : terminator.successors) work.emplace_back(function, next);
    if (const Function* next = module.target_of(terminator)) work.emplace_back(next, 0);
  }
  return false;
}

void inline_call(Function& caller, BlockId call, const Function& callee) {
  const BlockId return_site = caller.blocks[call].terminator.successors.front();
  const bool returns_to_site = keeps_link(caller.blocks[call], caller.blocks[return_site], callee);
  const BlockId first = caller.blocks.size();
  for (Block block : callee.blocks) {
    block.is_entry = false;
    block.is_inlined = true;
    Terminator& terminator = block.terminator;
    for (BlockId& successor : terminator.successors) successor += first;
    if (terminator.kind == Exit::Return && returns_to_site &&
        terminator.value.variable() == isa::reg::ra) {
      terminator = {.kind = Exit::Jump, .successors = {return_site}, .pc = terminator.pc};
    } else if (terminator.kind == Exit::Return) {
      terminator.successors.push_back(return_site);
    }
    caller.add(std::move(block));
  }
  Terminator& terminator = caller.blocks[call].terminator;
  terminator = {.kind = Exit::Jump, .successors = {first}, .pc = terminator.pc};
}

// Inlines every call in `blocks`, or none.
uint32_t inline_all(const Module& module, Function& caller, std::span<const BlockId> blocks,
                    uint32_t most_growth) {
  std::vector<std::pair<BlockId, const Function*>> calls;
  uint32_t growth = 0;
  for (BlockId id : blocks) {
    const Terminator& terminator = caller.blocks[id].terminator;
    if (terminator.kind != Exit::Call) continue;
    const Function* callee = module.target_of(terminator);
    if (callee == nullptr || callee == &caller || !is_small_leaf(*callee)) return 0;
    if (link_outlives_call(module, caller, terminator.successors.front())) return 0;
    growth += callee->steps();
    if (growth > most_growth) return 0;
    calls.emplace_back(id, callee);
  }
  for (const auto& [call, callee] : calls) inline_call(caller, call, *callee);
  return calls.size();
}

}  // namespace

void inline_calls(Module& module, PassStatistics& statistics) {
  for (int depth = 0; depth < deepest_nesting; ++depth) {
    const uint32_t before = statistics.calls_inlined;
    for (Function& function : module.functions) {
      if (!function.makes_calls()) continue;
      const FlowGraph graph(function);
      for (const Loop& loop : graph.loops()) {
        if (loop.makes_syscalls) continue;
        statistics.calls_inlined += inline_all(module, function, loop.blocks, most_growth_per_loop);
      }
      if (const uint32_t size = function.steps(); graph.loops().empty() && size < largest_wrapper) {
        statistics.calls_inlined +=
            inline_all(module, function, graph.order(), largest_wrapper - size);
      }
    }
    if (statistics.calls_inlined == before) break;
  }
}

}  // namespace marsc::backend
