#include "backend/wasm/loops/vector_plan.h"

#include <algorithm>
#include <utility>

namespace marsc::backend::wasm {
namespace {

using namespace ir;

constexpr uint32_t largest_value = 1000;  // in nodes, so that walking one as a tree is cheap
constexpr size_t most_accesses = 16;      // each pair of them may need a test

// Whether the value is the variable plus things that do not depend on it.
bool adds_to(Value value, Variable v) {
  if (value->operand_count < 2) return value.variable() == v;
  const auto is_free = [&](size_t index) { return !value.operand(index)->reads.contains(v); };
  const auto adds = [&](size_t index) { return adds_to(value.operand(index), v); };
  switch (value->op) {
    case Op::Add: return is_free(0) ? adds(1) : is_free(1) && adds(0);
    case Op::Sub: return is_free(1) && adds(0);
    case Op::Select: return is_free(0) && adds(1) && adds(2);
    default: return false;
  }
}

class Planner {
 public:
  Planner(const Function& function, const FlowGraph& graph, const Loop& loop, const Sweeps& sweeps,
          ValuePool& values)
      : function_(function), graph_(graph), loop_(loop), sweeps_(sweeps), values_(values) {}

  std::optional<VectorPlan> run(const Liveness& liveness, int64_t steps_per_iteration) {
    plan_.first_loaded = next_loaded_ = function_.next_temporary;
    plan_.extra_steps = values_.word(-steps_per_iteration);
    arrivals_[loop_.header].push_back({values_.constant(Type::Bool, 1)});
    if (!std::ranges::all_of(loop_.blocks, [&](BlockId id) { return follow(id); })) return {};
    if (!plan_.repeats || plan_.accesses.empty()) return {};

    const Path end = join(arrivals_[loop_.header]);
    const RegisterSet carried =
        (loop_.writes & liveness.at_start(loop_.header)) - RegisterSet{var::iteration};
    if (!classify(carried, end) || !has_lanes_for_all()) return {};
    if (plan_.exit)
      find_results(end, (loop_.writes & liveness.at_start(plan_.exit->second)) - carried);
    return std::move(plan_);
  }

 private:
  struct Path {
    Value condition;
    std::map<Variable, Value> written = {};

    Value evaluate(Value value) const {
      return substitute(value, [&](Value read) {
        const auto found = written.find(*read.variable());
        return found != written.end() ? found->second : read;
      });
    }
  };

  static Path join(std::span<const Path> paths) {
    Path joined = paths.front();
    for (const Path& path : paths.subspan(1)) {
      std::map<Variable, Value> written = joined.written;
      written.insert(path.written.begin(), path.written.end());
      for (auto& [v, value] : written) {
        const Value read = value->pool->read(v, value->type);
        value = select(path.condition, path.evaluate(read), joined.evaluate(read));
      }
      joined = {joined.condition | path.condition, std::move(written)};
    }
    return joined;
  }

  bool follow(BlockId id) {
    const Block& block = function_.blocks[id];
    Path path = join(std::exchange(arrivals_[id], {}));
    if (always_runs(graph_, loop_, id)) path.condition = path.condition.like(1);
    plan_.extra_steps =
        plan_.extra_steps + select(path.condition, values_.word(block.steps), values_.word(0));
    const auto follows = [&](const Statement& s) { return follow(s, path); };
    return std::ranges::all_of(block.statements, follows) && follow_terminator(id, path);
  }

  bool follow(const Statement& s, Path& path) {
    if (s.target == var::iteration) return true;
    if (s.kind == Statement::Kind::Assign) {
      const Value value = path.written[s.target] = path.evaluate(s.a);
      return value->size <= largest_value && !is_float(value->type);
    }
    const Sweeps::Member* place = s.is_access() ? sweeps_.find(s.a) : nullptr;
    if (place == nullptr || !sweeps_.pointers[place->pointer].stride.is(s.size)) return false;
    if (plan_.accesses.empty()) plan_.size = s.size;
    if (s.size != plan_.size) return false;
    if (s.kind == Statement::Kind::Store) {
      plan_.accesses.push_back(
          {.place = *place, .stored = path.evaluate(s.b), .condition = path.condition});
    } else {
      const Value loaded = path.written[s.target] = values_.read(next_loaded_++, Type::I32);
      plan_.accesses.push_back({.place = *place, .loaded = loaded});
    }
    return plan_.accesses.size() <= most_accesses && s.size <= 4 &&
           (s.b ? s.b->type : register_type(s.target)) == Type::I32;
  }

  bool follow_terminator(BlockId id, const Path& path) {
    const Terminator& terminator = function_.blocks[id].terminator;
    if (terminator.escapes() || terminator.successors.empty()) return false;
    const auto go = [&](size_t successor, Value condition) {
      arrivals_[terminator.successors[successor]].push_back({condition, path.written});
    };
    const auto stays = [&](BlockId to) { return graph_.contains(loop_, to); };
    if (terminator.kind == Terminator::Kind::Jump) {
      go(0, path.condition);
      return true;
    }
    if (std::ranges::all_of(terminator.successors, stays)) {
      const Value taken = path.evaluate(terminator.value);
      go(0, path.condition & taken);
      go(1, path.condition & ~taken);
      return taken->size + path.condition->size <= largest_value;
    }

    // The only way out may be the test of the count.
    const size_t inside = stays(terminator.successors[0]) ? 0 : 1;
    const Value leaves = inside == 0 ? ~terminator.value : terminator.value;
    if (plan_.repeats || !path.condition.is(1) || leaves->op != Op::Equal ||
        leaves.operand(0).variable() != var::iteration) {
      return false;
    }
    plan_.repeats = leaves.operand(1);
    if (terminator.successors[inside] == loop_.header) {
      plan_.exit = {id, terminator.successors[1 - inside]};
    }
    go(inside, path.condition);
    return true;
  }

  // Sorts the registers that one iteration hands to the next.
  bool classify(RegisterSet carried, const Path& end) {
    for (const Variable v : carried) plan_.sums[v] = end.evaluate(values_.read(v));
    std::map<Variable, Value> steps;
    for (const auto& [v, value] : plan_.sums) {
      if (value->size > largest_value || !adds_to(value, v)) return false;
      const Value step = Path{{}, {{v, values_.word(0)}}}.evaluate(value);
      if (!plan_.varies(step)) steps[v] = step;
    }
    plan_.inductions = std::move(steps);
    for (const auto& [v, step] : plan_.inductions) plan_.sums.erase(v);
    for (const auto& [v, value] : plan_.sums) summed_.add(v);
    return true;
  }

  // A lane has only its own share of a sum.
  bool has_lanes(Value value, RegisterSet may_read = {}) const {
    if (value->size > largest_value || !((value->reads & summed_) - may_read).empty()) return false;
    if (value->type != Type::I32 && value->type != Type::Bool) return false;
    if (!plan_.varies(value) || value.variable()) return true;
    const bool shifts = value->op >= Op::ShiftLeft && value->op <= Op::ShiftRightSigned;
    if (!lane_opcode(value->op) || (shifts && plan_.varies(value.operand(1)))) return false;
    return std::ranges::all_of(value->operands(),
                               [&](Value operand) { return has_lanes(operand, may_read); });
  }

  bool has_lanes_for_all() const {
    const bool is_narrow = plan_.size < 4;
    const auto fits = [&](const VectorPlan::Access& access) {
      if (access.loaded) return true;
      if (!is_narrow) return has_lanes(access.stored) && has_lanes(access.condition);
      const bool is_copy = access.stored.variable() >= plan_.first_loaded;
      return access.condition.is(1) && (is_copy || !plan_.varies(access.stored));
    };
    const auto can_add_up = [&](const auto& sum) { return has_lanes(sum.second, {sum.first}); };
    if (is_narrow && (!plan_.sums.empty() || !plan_.extra_steps.is(0))) return false;
    return std::ranges::all_of(plan_.accesses, fits) &&
           std::ranges::all_of(plan_.sums, can_add_up) && has_lanes(plan_.extra_steps);
  }

  void find_results(const Path& end, RegisterSet wanted) {
    const bool loads_narrow = plan_.size < 4 && next_loaded_ != plan_.first_loaded;
    for (const Variable v : wanted) {
      const Value value = plan_.results[v] = end.evaluate(values_.read(v));
      if (loads_narrow || value->size > largest_value || !(value->reads & summed_).empty()) {
        plan_.exit.reset();
      }
    }
    if (!plan_.exit) plan_.results.clear();
  }

  const Function& function_;
  const FlowGraph& graph_;
  const Loop& loop_;
  const Sweeps& sweeps_;
  ValuePool& values_;
  VectorPlan plan_;
  std::map<BlockId, std::vector<Path>> arrivals_;
  Variable next_loaded_ = 0;
  RegisterSet summed_;
};

}  // namespace

bool VectorPlan::varies(Value value) const {
  if (const auto v = value.variable()) {
    return *v >= first_loaded || *v == var::iteration || inductions.contains(*v) ||
           sums.contains(*v);
  }
  return std::ranges::any_of(value->operands(), [&](Value operand) { return varies(operand); });
}

// A condition is a lane of ones or of zeros.
std::optional<Opcode> lane_opcode(Op op) {
  using enum Opcode;
  switch (op) {
    case Op::Add: return I32x4Add;
    case Op::Sub: return I32x4Sub;
    case Op::Mul: return I32x4Mul;
    case Op::And: return V128And;
    case Op::Or: return V128Or;
    case Op::Xor: return V128Xor;
    case Op::ShiftLeft: return I32x4Shl;
    case Op::ShiftRight: return I32x4ShrU;
    case Op::ShiftRightSigned: return I32x4ShrS;
    case Op::Equal: return I32x4Eq;
    case Op::NotEqual: return I32x4Ne;
    case Op::Less: return I32x4LtS;
    case Op::LessEqual: return I32x4LeS;
    case Op::LessUnsigned: return I32x4LtU;
    case Op::LessEqualUnsigned: return I32x4LeU;
    case Op::Not: return V128Not;
    case Op::Select: return V128Bitselect;
    case Op::ZeroExtend: return I32x4Neg;
    default: return std::nullopt;
  }
}

std::optional<VectorPlan> plan_vectors(const Function& function, const FlowGraph& graph,
                                       const Liveness& liveness, const Loop& loop,
                                       const Sweeps& sweeps, int64_t steps_per_iteration) {
  if (sweeps.members.empty()) return std::nullopt;
  ValuePool& values = *sweeps.members.front().address->pool;
  return Planner(function, graph, loop, sweeps, values).run(liveness, steps_per_iteration);
}

}  // namespace marsc::backend::wasm
