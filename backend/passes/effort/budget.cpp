// What functions cost to optimise, and which of them the budget pays for.
#include <algorithm>

#include "backend/ir/flow_graph.h"
#include "backend/passes/effort/effort.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr size_t cost_of_function = 20;
constexpr size_t cost_of_block = 5;
constexpr size_t cost_of_check = 8;
constexpr size_t cost_of_fast_loop = 120;

size_t cost_of(const Block& block) {
  size_t cost = block.version == Version::Guard ? cost_of_fast_loop : cost_of_block;
  for (const Statement& s : block.statements) {
    cost += s.can_fault() || s.is_guard() ? cost_of_check : 1;
  }
  return cost;
}

// A long run of stores, of which make_store_tables will leave next to nothing.
bool draws_picture(const Block& block) {
  constexpr ptrdiff_t fewest_pixels = 64;
  const auto count = [&](Statement::Kind kind) {
    return std::ranges::count(block.statements, kind, &Statement::kind);
  };
  return count(Statement::Kind::Store) >= fewest_pixels * (1 + count(Statement::Kind::Load));
}

size_t expected_cost(const Function& function) {
  size_t cost = cost_of_function;
  for (const Block& block : function.blocks) {
    cost += draws_picture(block) ? cost_of_fast_loop : cost_of(block);
  }
  const FlowGraph graph(function);
  for (const Loop& loop : graph.loops()) {
    if (loop.is_innermost && !loop.makes_calls && !loop.makes_syscalls) cost += cost_of_fast_loop;
  }
  return cost;
}

void pay_for_hottest(Module& module, size_t budget, size_t (*cost_of)(const Function&)) {
  for (Function* function : hottest_first(module.functions)) {
    if (function->is_quick) continue;
    const size_t cost = cost_of(*function);
    function->is_quick = cost > budget;
    if (!function->is_quick) budget -= cost;
  }
}

}  // namespace

size_t compile_cost(const Function& function) {
  size_t cost = cost_of_function;
  for (const Block& block : function.blocks) cost += cost_of(block);
  return cost;
}

std::vector<Function*> hottest_first(std::span<Function> functions) {
  std::vector<Function*> ranking;
  ranking.reserve(functions.size());
  for (Function& function : functions) ranking.push_back(&function);
  std::ranges::stable_sort(ranking, std::greater(), &Function::heat);
  return ranking;
}

void spend_budget(Module& module, size_t budget) {
  estimate_heat(module);
  pay_for_hottest(module, budget, expected_cost);
}

void enforce_budget(Module& module, size_t budget) {
  pay_for_hottest(module, 2 * budget, compile_cost);
}

}  // namespace marsc::backend
