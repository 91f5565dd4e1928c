#include "backend/cpp/flow/conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace marsc::backend::cpp {
namespace {

using namespace ir;

constexpr int most_tests = 4;

Condition negated(Condition condition) {
  std::swap(condition.holds, condition.fails);
  return condition;
}

Expression joined(const Expression& a, Binding binding, const Expression& b) {
  const auto side = [&](const Expression& e) {
    return e.binding == binding ? e.text : e.within(Binding::Comparison);
  };
  return {fmt::format("{} {} {}", side(a), binding == Binding::Or ? "||" : "&&", side(b)), binding};
}

Condition either(const Condition& a, const Condition& b) {
  return {joined(a.holds, Binding::Or, b.holds), joined(a.fails, Binding::And, b.fails),
          a.reads | b.reads, a.tests + b.tests};
}

Condition after_steps(int64_t steps, Condition condition) {
  if (steps == 0) return condition;
  for (Expression* e : {&condition.holds, &condition.fails}) {
    *e = {fmt::format("after({}, {})", steps, e->text)};
  }
  return condition;
}

}  // namespace

std::vector<Condition> join_conditions(Function& function, const std::vector<BlockSteps>& plan,
                                       const std::vector<BlockId>& kept, Names& names,
                                       uint32_t doubles) {
  const FlowGraph graph(function);
  std::vector<Condition> conditions(function.blocks.size());
  std::vector<size_t> ways_in(function.blocks.size());
  for (BlockId id : graph.order()) {
    ways_in[id] = graph.predecessors(id).size() + (id == 0 ? 1 : 0);
    const Terminator& exit = function.blocks[id].terminator;
    if (exit.kind != Terminator::Kind::Branch) continue;
    ExpressionWriter writer(names, doubles, exit.pc);
    conditions[id] = {writer.write(exit.value), writer.write(~exit.value), exit.value->reads};
  }
  for (BlockId id : kept) ++ways_in[id];

  // Joins the test that is the block's successor number `side`.
  const auto join = [&](BlockId id, int side) {
    std::vector<BlockId>& ways = function.blocks[id].terminator.successors;
    const BlockId second = ways[side];
    const BlockId shared = ways[1 - side];
    Terminator& test = function.blocks[second].terminator;
    if (test.kind != Terminator::Kind::Branch || !function.blocks[second].statements.empty() ||
        ways_in[second] != 1 || plan[second].poll ||
        std::ranges::count(test.successors, shared) != 1 ||
        conditions[id].tests + conditions[second].tests > most_tests) {
      return false;
    }
    const bool takes_shared = test.successors[0] == shared;
    const Condition next = after_steps(plan[second].added, conditions[second]);
    const Condition to_shared = either(side == 1 ? conditions[id] : negated(conditions[id]),
                                       takes_shared ? next : negated(next));
    conditions[id] = takes_shared ? to_shared : negated(to_shared);
    ways = std::exchange(test, {}).successors;
    --ways_in[shared];
    return true;
  };
  for (BlockId id : graph.order()) {
    if (function.blocks[id].terminator.kind != Terminator::Kind::Branch) continue;
    while (join(id, 1) || join(id, 0)) {
    }
  }
  return conditions;
}

}  // namespace marsc::backend::cpp
