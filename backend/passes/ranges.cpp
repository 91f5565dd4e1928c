// Interval analysis without widening.
//
// The first round assumes nothing about what a loop changes, and the second uses what the first
// found on the backward edges, so each is sound and the cost is fixed. That gives a counter the
// bound of its loop's test. The other bound needs induction, and comes from noticing that a
// register which only takes checked steps in one direction never passes its first value.
#include "backend/passes/ranges.h"

#include <algorithm>

namespace marsc::backend {
namespace {

using namespace ir;

constexpr Range either_truth = {0, 1};

Range wrapped(Range range) {
  return range.fits_word() ? range : Range{.zero_bits = range.zero_bits};
}

Range sum(Range a, Range b) {
  return {a.low + b.low, a.high + b.high, std::min(a.zero_bits, b.zero_bits)};
}

Range negated(Range a) { return {-a.high, -a.low, a.zero_bits}; }

Range product(Range a, Range b) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high, std::min(a.zero_bits + b.zero_bits, 32)};
}

Range masked(Range a, Range b) {
  const int zero_bits = std::max(a.zero_bits, b.zero_bits);
  if (a.low < 0 && b.low < 0) return {.zero_bits = zero_bits};
  return {0, std::min(a.low < 0 ? INT32_MAX : a.high, b.low < 0 ? INT32_MAX : b.high), zero_bits};
}

Range mixed(Range a, Range b) {
  const int zero_bits = std::min(a.zero_bits, b.zero_bits);
  if (a.low < 0 || b.low < 0) return {.zero_bits = zero_bits};
  return {0, static_cast<int64_t>(std::bit_ceil<uint64_t>((a.high | b.high) + 1)) - 1, zero_bits};
}

Range truth(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

// For the operations that are only understood with a positive constant on the right.
Range by_constant(Op op, Range a, int64_t b) {
  const int shift = static_cast<int>(b % 32);
  switch (op) {
    case Op::ShiftLeft: return wrapped(product(a, Range::exactly(int64_t{1} << shift)));
    case Op::ShiftRight:
      if (a.low < 0) return wrapped({0, int64_t{UINT32_MAX} >> shift});
      [[fallthrough]];
    case Op::ShiftRightSigned: return {a.low >> shift, a.high >> shift};
    case Op::DivSigned: return {a.low / b, a.high / b};
    case Op::RemSigned: return {a.low < 0 ? 1 - b : 0, b - 1};
    case Op::RemUnsigned: return {0, b - 1};
    default: return {};
  }
}

// How a loop changes one register.
struct Drift {
  bool may_rise = false;
  bool may_fall = false;
  int zero_bits = 32;  // of every change
};

std::array<Drift, var::general_count> drifts_in(const Function& function, const Loop& loop) {
  std::array<Drift, var::general_count> drifts;
  for (BlockId id : loop.blocks) {
    for (const Statement& s : function.blocks[id].statements) {
      const Displaced change = s.result() ? split_offset(s.result()) : Displaced();
      for (Variable v : s.writes()) {
        if (v >= var::general_count) break;
        const bool is_step = change.base && change.base.variable() == v;
        const bool never_wraps = is_step && s.kind == Statement::Kind::CheckedAdd &&
                                 s.a == change.base && s.b.constant();
        Drift& drift = drifts[v];
        drift.may_rise |= !never_wraps || change.offset > 0;
        drift.may_fall |= !never_wraps || change.offset < 0;
        drift.zero_bits =
            std::min(drift.zero_bits, is_step ? Range::exactly(change.offset).zero_bits : 0);
      }
    }
  }
  return drifts;
}

}  // namespace

Range Range::exactly(int64_t number) {
  return {number, number, std::countr_zero(static_cast<uint32_t>(number))};
}

Range Range::operator|(const Range& other) const {
  return {std::min(low, other.low), std::max(high, other.high),
          std::min(zero_bits, other.zero_bits)};
}

Range Facts::range_of(Value value) const {
  if (value->type != Type::I32 && value->type != Type::Bool) return {};
  if (const auto number = value.constant()) return Range::exactly(*number);
  if (const auto v = value.variable(); v && *v < var::general_count) return ranges_[*v];
  if (value->op == Op::Select) return range_of(value.operand(1)) | range_of(value.operand(2));
  if (value->op == Op::ZeroExtend) return range_of(value.operand(0));
  if (value->op == Op::LeadingZeros) return {0, 32};
  if (value->operand_count == 2 && value.operand(0)->type == Type::I32)
    return range_of_operation(value);
  return value->type == Type::Bool ? either_truth : Range();
}

Range Facts::range_of_operation(Value value) const {
  const Range a = range_of(value.operand(0));
  const Range b = range_of(value.operand(1));
  const bool differ = a.high < b.low || b.high < a.low;
  const bool same = a.constant() && a.constant() == b.constant();
  const bool nonnegative = a.low >= 0 && b.low >= 0;
  switch (value->op) {
    case Op::Add: return wrapped(sum(a, b));
    case Op::Sub: return wrapped(sum(a, negated(b)));
    case Op::Mul: return wrapped(product(a, b));
    case Op::And: return masked(a, b);
    case Op::Or:
    case Op::Xor: return mixed(a, b);
    case Op::Equal: return truth(same, differ);
    case Op::NotEqual: return truth(differ, same);
    case Op::LessUnsigned:
      if (!nonnegative) return either_truth;
      [[fallthrough]];
    case Op::Less: return truth(a.high < b.low, a.low >= b.high);
    case Op::LessEqualUnsigned:
      if (!nonnegative) return either_truth;
      [[fallthrough]];
    case Op::LessEqual: return truth(a.high <= b.low, a.low > b.high);
    default: return b.constant() && b.low > 0 ? by_constant(value->op, a, b.low) : Range();
  }
}

Range Facts::exact_result(const Statement& statement) const {
  const Range b = range_of(statement.b);
  return sum(range_of(statement.a), statement.kind == Statement::Kind::CheckedAdd ? b : negated(b));
}

Value Facts::with_constants(Value value) const {
  return substitute(value, [&](Value read) {
    const auto number = range_of(read).constant();
    return number ? read.like(*number) : read;
  });
}

void Facts::apply(const Statement& s) {
  Range result;
  if (s.kind == Statement::Kind::Assign) {
    result = range_of(s.a);
  } else if (s.checks_overflow()) {
    result = exact_result(s);
    result.low = std::clamp<int64_t>(result.low, INT32_MIN, INT32_MAX);
    result.high = std::clamp<int64_t>(result.high, INT32_MIN, INT32_MAX);
    if (s.kind == Statement::Kind::CheckedAdd && s.b.constant()) {
      narrow(s.a, INT32_MIN - s.b->payload, INT32_MAX - s.b->payload);
    }
  } else if (s.kind == Statement::Kind::Load && s.size < 4) {
    const int64_t count = int64_t{1} << (8 * s.size);
    result = s.sign_extends ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
  } else if (s.kind == Statement::Kind::Guard) {
    assume(s.a);
  }
  // No layout has memory at the very ends of the signed range, so a pointer can take a small step.
  if (s.checked) narrow(s.a, int64_t{INT32_MIN} + 4096, INT32_MAX - 3);
  for (Variable v : s.writes()) {
    if (v < var::general_count) ranges_[v] = result;
  }
}

void Facts::narrow(Value value, int64_t low, int64_t high) {
  const auto [base, offset] = split_offset(value);
  const std::optional<Variable> v = base ? base.variable() : std::nullopt;
  if (!v || *v >= var::general_count || !sum(ranges_[*v], Range::exactly(offset)).fits_word())
    return;
  Range& range = ranges_[*v];
  low = std::max(range.low, low - offset);
  high = std::min(range.high, high - offset);
  // An empty range means that this point is never reached, where any facts will do.
  if (low <= high) range = {low, high, range.zero_bits};
}

void Facts::assume(Value condition) {
  if (condition->operand_count != 2 || condition.operand(0)->type != Type::I32) return;
  const Value x = condition.operand(0);
  const Value y = condition.operand(1);
  const Range a = range_of(x);
  const Range b = range_of(y);
  const int gap = condition->op == Op::Less || condition->op == Op::LessUnsigned ? 1 : 0;
  switch (condition->op) {
    case Op::Equal:
      narrow(x, b.low, b.high);
      narrow(y, a.low, a.high);
      break;
    case Op::NotEqual:
      if (b.constant())
        narrow(x, a.low + (a.low == b.low ? 1 : 0), a.high - (a.high == b.low ? 1 : 0));
      break;
    case Op::Less:
    case Op::LessEqual:
      narrow(x, a.low, b.high - gap);
      narrow(y, a.low + gap, b.high);
      break;
    case Op::LessUnsigned:
    case Op::LessEqualUnsigned:
      if (b.low >= 0) narrow(x, 0, b.high - gap);
      break;
    default: break;
  }
}

void Facts::join(const Facts& other) {
  for (size_t v = 0; v < ranges_.size(); ++v) ranges_[v] = ranges_[v] | other.ranges_[v];
}

RangeAnalysis::RangeAnalysis(const Function& function, const FlowGraph& graph)
    : function_(function),
      graph_(graph),
      at_start_(function.blocks.size()),
      at_end_(function.blocks.size()) {
  const int rounds = graph.loops().empty() ? 1 : 2;
  for (int round = 0; round < rounds; ++round) {
    for (BlockId id : graph.order()) {
      const Loop* loop = graph.loop_headed_by(id);
      Facts facts = at_start_[id] = loop ? at_loop_header(*loop, round == 0) : on_arrival(id);
      for (const Statement& s : function.blocks[id].statements) facts.apply(s);
      at_end_[id] = facts;
    }
  }
}

Facts RangeAnalysis::on_edge(BlockId from, BlockId to) const {
  const Terminator& terminator = function_.blocks[from].terminator;
  if (terminator.kind == Terminator::Kind::Call) return {};
  Facts facts = at_end_[from];
  if (terminator.kind == Terminator::Kind::Branch &&
      terminator.successors[0] != terminator.successors[1]) {
    facts.assume(to == terminator.successors[0] ? terminator.value : ~terminator.value);
  }
  return facts;
}

Facts RangeAnalysis::on_arrival(BlockId block) const {
  if (function_.blocks[block].is_entry) return {};
  const std::vector<BlockId>& predecessors = graph_.predecessors(block);
  Facts facts = on_edge(predecessors.front(), block);
  for (BlockId from : std::span(predecessors).subspan(1)) {
    if (!graph_.is_backward(from, block)) facts.join(on_edge(from, block));
  }
  return facts;
}

Facts RangeAnalysis::at_loop_header(const Loop& loop, bool first_round) const {
  if (!loop.is_natural || loop.makes_calls) return {};
  Facts facts = on_arrival(loop.header);
  Facts any_iteration = first_round ? Facts() : facts;
  for (BlockId from : graph_.predecessors(loop.header)) {
    if (!first_round && graph_.is_backward(from, loop.header))
      any_iteration.join(on_edge(from, loop.header));
  }
  const auto drifts = drifts_in(function_, loop);
  for (Variable v = 1; v < var::general_count; ++v) {
    Range& range = facts[v];
    if (drifts[v].may_fall) range.low = any_iteration[v].low;
    if (drifts[v].may_rise) range.high = any_iteration[v].high;
    range.zero_bits =
        std::max(std::min(range.zero_bits, drifts[v].zero_bits), any_iteration[v].zero_bits);
  }
  return facts;
}

}  // namespace marsc::backend
