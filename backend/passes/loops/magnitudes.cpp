#include "backend/passes/loops/magnitudes.h"

#include <algorithm>

namespace marsc::backend {
namespace {

using namespace ir;

constexpr int64_t any_word = int64_t{1} << 31;
constexpr int64_t fewest_scanned_repeats = 15;
constexpr int64_t merged_distance = 64;  // the widest gap that one scan goes across

Value absolute(Value wide) { return select(less(wide, wide.like(0)), wide.like(0) - wide, wide); }
Value larger(Value a, Value b) { return select(less(a, b), b, a); }
Value capped(Value bound) {
  return select(less(bound, bound.like(any_word)), bound, bound.like(any_word));
}

bool mentions(Value value, Value part) {
  return value == part ||
         std::ranges::any_of(value->operands(), [&](Value each) { return mentions(each, part); });
}

bool is_scanned(const FastStatement& s) {
  return s.statement.kind == Statement::Kind::Load && s.statement.size == 4 &&
         var::is_word(s.statement.target) && s.a && s.a->stride.is(4);
}

// Bounds are I64 values, on the magnitude of a word over all iterations. Null means none is known.
class Bounds {
 public:
  Bounds(std::span<FastStatement* const> body, const Loop& loop, Value repeats, Value scanned)
      : body_(body), loop_(loop), repeats_(repeats), scanned_(scanned) {}

  // That no checked sum overflows, or null.
  Value no_overflow() {
    Value safe = repeats_->pool->constant(Type::Bool, 1);
    for (const FastStatement* s : body_) {
      const Value bound = of_result(*s);
      if (s->statement.checks_overflow()) {
        if (!bound) return {};
        safe = safe & less(bound, bound.like(any_word));
      }
      for (Variable v : s->statement.writes()) of_register_[v] = bound;
    }
    return safe;
  }

 private:
  static constexpr uint32_t largest_bound = 1000;  // in nodes

  Value of_result(const FastStatement& fast) {
    const Statement& s = fast.statement;
    if (s.kind == Statement::Kind::Load && s.size < 4) return repeats_.like(1 << (8 * s.size));
    if (is_scanned(fast)) return scanned_;
    if (s.kind == Statement::Kind::Assign) return of(s.a, fast.a);
    if (!s.checks_overflow()) return {};

    const bool adds_to_a = is_accumulator(s, s.a);
    if (!adds_to_a && !(s.kind == Statement::Kind::CheckedAdd && is_accumulator(s, s.b))) {
      return combined(Op::Add, of(s.a, fast.a), of(s.b, fast.b));
    }
    const Value each = adds_to_a ? of(s.b, fast.b) : of(s.a, fast.a);
    return combined(Op::Add, absolute(widen_signed(adds_to_a ? s.a : s.b)),
                    combined(Op::Mul, each, repeats_ + 1));
  }

  bool is_accumulator(const Statement& sum, Value operand) const {
    const auto writes_it = [&](const FastStatement* s) {
      return s->statement.writes().contains(sum.target);
    };
    return operand.variable() == sum.target && std::ranges::count_if(body_, writes_it) == 1;
  }

  Value of(Value value, const std::optional<Sweep>& linear) {
    if (!linear) return of(value);
    const Value first = widen_signed(linear->first);
    return capped(larger(absolute(first), absolute(linear->last(first))));
  }

  Value of(Value value) {
    if (value->type != Type::I32) return {};
    if ((value->reads & loop_.writes).empty()) return absolute(widen_signed(value));
    if (const auto v = value.variable()) return of_register_[*v];
    if (value->op == Op::ZeroExtend) return repeats_.like(1);
    if (value->operand_count != 2) return {};
    const Value a = value.operand(0);
    const int64_t number = value.operand(1).constant().value_or(-1);
    switch (value->op) {
      case Op::Add:
      case Op::Sub: return combined(Op::Add, of(a), of(value.operand(1)));
      case Op::Mul: return combined(Op::Mul, of(a), of(value.operand(1)));
      case Op::ShiftLeft:
        return number < 0 ? Value()
                          : combined(Op::Mul, of(a), repeats_.like(int64_t{1} << number % 32));
      case Op::ShiftRightSigned:
      case Op::DivSigned: return of(a);
      case Op::And: return number < 0 ? Value() : repeats_.like(number);
      default: return {};
    }
  }

  // A result that wraps is still a word, and so within a bound that has passed `any_word`.
  static Value combined(Op op, Value a, Value b) {
    if (!a || !b || a->size + b->size > largest_bound) return {};
    return op == Op::Mul ? capped(capped(a) * capped(b)) : a + b;
  }

  std::span<FastStatement* const> body_;
  const Loop& loop_;
  Value repeats_;
  Value scanned_;
  std::array<Value, var::register_count> of_register_;
};

std::vector<Run> runs_loaded(std::span<FastStatement* const> body) {
  std::vector<Run> runs;
  for (const FastStatement* s : body) {
    if (!is_scanned(*s)) continue;
    const auto run = std::ranges::find_if(runs, [&](const Run& other) {
      const int64_t travel = 4 * other.address.last_iteration.constant().value_or(0);
      const std::optional<int64_t> ahead = distance(*s->a, other.address);
      return ahead && *ahead >= -travel - merged_distance &&
             *ahead <= other.length + travel + merged_distance &&
             s->a->last_iteration == other.address.last_iteration;
    });
    if (run == runs.end()) {
      runs.push_back({*s->a, 4});
      continue;
    }
    const int64_t ahead = *distance(*s->a, run->address);
    run->length = ahead < 0 ? run->length - ahead : std::max(run->length, ahead + 4);
    if (ahead < 0) run->address = *s->a;
  }
  return runs;
}

// That the loop reads only words which the scan saw, or null if it evidently reads its own stores.
Value reads_nothing_stored(std::span<FastStatement* const> body, const std::vector<Run>& runs,
                           Value always) {
  for (auto store = body.begin(); store != body.end(); ++store) {
    if ((*store)->statement.kind != Statement::Kind::Store) continue;
    const Sweep& address = *(*store)->a;
    const bool loads_follow =
        std::any_of(store, body.end(), [](const auto* s) { return is_scanned(*s); });
    for (const Run& run : runs) {
      const int64_t ahead = distance(address, run.address).value_or(any_word);
      if (ahead == 0 && run.length == 4 && !loads_follow) continue;  // as in a[i] += b[i]
      if (std::abs(ahead) <= run.length + merged_distance) return {};
      always = always & are_apart(extent_of(address, (*store)->statement.size),
                                  extent_of(run.address, run.length));
    }
  }
  return always;
}

// A scan only pays if the loop is then vectorised.
bool could_vectorize(const FastStatement* fast) {
  const Statement& s = fast->statement;
  if (s.is_access()) return !s.checked && fast->a && fast->a->stride.is(s.size);
  return fast->is_needless || s.result();
}

}  // namespace

bool bound_magnitudes(std::span<FastStatement* const> body, const Loop& loop, Value repeats,
                      Function& function, LoopGuard& guard) {
  const auto is_checked = [](const FastStatement* s) { return s->statement.checks_overflow(); };
  if (std::ranges::none_of(body, is_checked)) return false;
  ValuePool& values = *repeats->pool;
  const Variable greatest = function.next_temporary++;
  const Value scanned = values.read(greatest, Type::I64);
  const Value safe = Bounds(body, loop, repeats, scanned).no_overflow();
  if (!safe || safe.is(0)) return false;

  if (mentions(safe, scanned)) {
    if (repeats.constant().value_or(any_word) < fewest_scanned_repeats) return false;
    if (!std::ranges::all_of(body, could_vectorize)) return false;
    const std::vector<Run> runs = runs_loaded(body);
    const Value unchanged = reads_nothing_stored(body, runs, values.constant(Type::Bool, 1));
    if (!unchanged || unchanged.is(0)) return false;
    guard.require(unchanged);
    guard.add({.target = greatest, .a = guard.scan(runs)});
  }
  guard.require(safe);
  for (FastStatement* s : body) {
    if (is_checked(s)) s->statement.drop_overflow_check();
  }
  return true;
}

}  // namespace marsc::backend
