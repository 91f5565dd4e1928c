#include "backend/passes/checks/guesses.h"

#include <map>
#include <utility>

#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr int most_rounds = 10;
constexpr int deepest_argument = 3;  // how many calls one is followed through

Guesses at_end(const Block& block, Guesses guesses) {
  for (size_t index = 0; index < block.statements.size(); ++index) {
    guesses.apply(block.statements, index);
  }
  return guesses;
}

void join_into(std::optional<Guesses>& all, const Guesses& one) {
  if (!all) all = one;
  all->join(one);
}

// What is passed to each function, by its index, that this one calls or jumps to.
using Calls = std::map<size_t, std::optional<Guesses>>;

Calls calls_from(const Module& module, const Function& caller, const Guesses& arguments) {
  const FlowGraph graph(caller);
  const std::vector<Guesses> at_start = guess_blocks(module, caller, graph, arguments);
  Calls calls;
  for (BlockId id : graph.order()) {
    const Function* callee = module.target_of(caller.blocks[id].terminator);
    if (callee == nullptr) continue;
    Guesses passed = at_end(caller.blocks[id], at_start[id]);
    passed.forget(RegisterSet::all_cells() | RegisterSet{isa::reg::ra});
    join_into(calls[module.index_of(*callee)], passed);
  }
  return calls;
}

}  // namespace

bool Guesses::points_at_stack(Value value) const {
  if (const auto v = value.variable()) return *v == isa::reg::sp || on_stack.contains(*v);
  if (value->op != Op::Add && value->op != Op::Sub) return false;
  const bool by_second = points_at_stack(value.operand(1));
  return points_at_stack(value.operand(0)) ? !by_second : by_second && value->op == Op::Add;
}

void Guesses::apply(std::span<const Statement> statements, size_t index) {
  const Statement& s = statements[index];
  if (s.kind == Statement::Kind::Load && private_cells.contains(s.target)) {
    return doubted.add(s.target);
  }
  Value result = s.target != 0 && var::is_word(s.target) ? s.result() : Value();
  if (!result) return forget(s.writes());

  const bool is_on_stack = points_at_stack(result);
  const bool is_doubted = !(result->reads & doubted).empty();
  if ((result->reads - constants).empty()) {
    result = substitute(result, [&](Value read) { return read.like(values[read->payload]); });
  }
  forget({s.target});
  if (is_on_stack) on_stack.add(s.target);
  if (is_doubted) doubted.add(s.target);
  if (result.constant()) {
    constants.add(s.target);
    values[s.target] = static_cast<int32_t>(result->payload);
  }
  // A cell is assigned just after the store to its place.
  if (var::is_cell(s.target) && index > 0 && statements[index - 1].slot == Slot::Private &&
      statements[index - 1].kind == Statement::Kind::Store) {
    private_cells.add(s.target);
  }
}

void Guesses::forget(RegisterSet variables) {
  for (Variable v : variables& constants) values[v] = 0;
  for (RegisterSet* set : {&constants, &doubted, &on_stack, &private_cells}) *set -= variables;
}

void Guesses::join(const Guesses& other) {
  for (Variable v : constants) {
    if (other.constants.contains(v) && other.values[v] == values[v]) continue;
    constants.remove(v);
    values[v] = 0;
  }
  doubted = (doubted | other.doubted) & constants;
  on_stack &= other.on_stack;
  private_cells &= other.private_cells;
}

std::vector<Guesses> guess_blocks(const Module& module, const Function& function,
                                  const FlowGraph& graph, const Guesses& arguments) {
  std::vector<std::optional<Guesses>> arriving(function.blocks.size());
  std::vector<Guesses> at_start(function.blocks.size());
  arriving.front() = arguments;
  for (int round = 0; round < most_rounds; ++round) {
    bool has_news = false;
    for (BlockId id : graph.order()) {
      const Block& block = function.blocks[id];
      at_start[id] = arriving[id].value_or(Guesses());
      if (block.is_entry) at_start[id].doubted = at_start[id].constants;
      Guesses guesses = at_end(block, at_start[id]);
      if (block.terminator.kind == Terminator::Kind::Call) {
        const Function* callee = module.target_of(block.terminator);
        guesses.forget(callee != nullptr ? callee->clobbers : module.indirect_clobbers);
        guesses.doubted = guesses.constants;
      }
      for (BlockId next : block.terminator.successors) {
        const std::optional<Guesses> before = arriving[next];
        join_into(arriving[next], guesses);
        has_news |= graph.is_backward(id, next) && arriving[next] != before;
      }
    }
    if (!has_news) return at_start;
  }
  return std::vector<Guesses>(function.blocks.size());
}

std::vector<Guesses> guess_arguments(const Module& module) {
  std::vector<const Function*> open = module.indirect_targets();
  if (const Function* start = module.function_at(module.program->entry)) open.push_back(start);

  std::vector<Guesses> arguments(module.functions.size());
  std::vector<Calls> calls(arguments.size());
  std::vector<bool> is_outdated(arguments.size(), true);
  for (int depth = 0; depth < deepest_argument; ++depth) {
    std::vector<std::optional<Guesses>> passed(arguments.size());
    for (const Function* function : open) passed[module.index_of(*function)].emplace();
    for (size_t caller = 0; caller < arguments.size(); ++caller) {
      if (is_outdated[caller])
        calls[caller] = calls_from(module, module.functions[caller], arguments[caller]);
      for (const auto& [callee, guesses] : calls[caller])
        join_into(passed[callee], guesses.value());
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
      const Guesses latest = passed[index].value_or(Guesses());
      is_outdated[index] = std::exchange(arguments[index], latest) != latest;
    }
  }
  return arguments;
}

}  // namespace marsc::backend
