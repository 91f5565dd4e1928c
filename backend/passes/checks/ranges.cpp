// Interval analysis without widening.
//
// The first round assumes nothing about what a loop changes, and the second uses what the first
// found on the backward edges, so each is sound and the cost is fixed. That gives a counter the
// bound of its loop's test. The other bound needs induction, and comes from noticing that a
// variable which only steps in one direction, and cannot wrap, never passes its first value.
#include "backend/passes/checks/ranges.h"

#include <algorithm>
#include <map>
#include <utility>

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

// How a loop changes one variable.
struct Drift {
  bool only_steps = true;  // by constants
  bool is_checked = true;
  bool is_nested = false;  // so that it may step any number of times in an iteration
  int count = 0;
  int64_t up = 0;  // these two are sums of steps
  int64_t down = 0;
  int zero_bits = 32;  // of every change
};

std::map<Variable, Drift> drifts_in(const Function& function, const FlowGraph& graph,
                                    const Loop& loop) {
  std::map<Variable, Drift> drifts;
  for (BlockId id : loop.blocks) {
    for (const Statement& s : function.blocks[id].statements) {
      const Displaced change = s.result() ? split_offset(s.result()) : Displaced();
      for (Variable v : s.writes()) {
        if (!var::is_word(v)) continue;
        const bool is_step = change.base && change.base.variable() == v;
        Drift& drift = drifts[v];
        drift.only_steps &= is_step;
        drift.is_checked &=
            s.kind == Statement::Kind::CheckedAdd && s.a == change.base && s.b.constant();
        drift.is_nested |= graph.innermost_loop(id) != &loop;
        ++drift.count;
        (change.offset > 0 ? drift.up : drift.down) += change.offset;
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
  if (const auto v = value.variable(); v && var::is_word(*v)) return (*this)[*v];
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
    if (var::is_word(v)) (*this)[v] = result;
  }
}

void Facts::narrow(Value value, int64_t low, int64_t high) {
  const auto [base, offset] = split_offset(value);
  const std::optional<Variable> v = base ? base.variable() : std::nullopt;
  if (!v || !var::is_word(*v)) return;
  Range& range = (*this)[*v];
  if (!sum(range, Range::exactly(offset)).fits_word()) return;
  low = std::max(range.low, low - offset);
  high = std::min(range.high, high - offset);
  // An empty range means that this point is never reached, where any facts will do.
  if (low <= high) range = low == high ? Range::exactly(low) : Range{low, high, range.zero_bits};
}

void Facts::align(Value value, uint32_t clear_bits) {
  const std::optional<Variable> v = value.variable();
  if (!v || !var::is_word(*v)) return;
  int& zero_bits = (*this)[*v].zero_bits;
  zero_bits = std::max(zero_bits, std::countr_one(clear_bits));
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
      if (x->op == Op::And && y.is(0)) align(x.operand(0), x.operand(1).constant().value_or(0));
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
  for (size_t v = 0; v < registers_.size(); ++v)
    registers_[v] = registers_[v] | other.registers_[v];
  cells_.resize(std::min(cells_.size(), other.cells_.size()));
  for (size_t index = 0; index < cells_.size(); ++index) {
    cells_[index] = cells_[index] | other.cells_[index];
  }
}

Range& Facts::operator[](Variable word) {
  if (word < var::general_count) return registers_[word];
  cells_.resize(std::max<size_t>(cells_.size(), word - var::first_cell + 1));
  return cells_[word - var::first_cell];
}

Range Facts::operator[](Variable word) const {
  if (word < var::general_count) return registers_[word];
  return word - var::first_cell < cells_.size() ? cells_[word - var::first_cell] : Range();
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

// The constant that the counter must differ from on every backward edge, if there is one.
std::optional<int64_t> RangeAnalysis::last_value(const Loop& loop, Variable counter) const {
  std::optional<int64_t> last;
  for (BlockId from : graph_.predecessors(loop.header)) {
    if (!graph_.is_backward(from, loop.header)) continue;
    const Terminator& exit = function_.blocks[from].terminator;
    if (last || exit.kind != Terminator::Kind::Branch || exit.successors[0] == exit.successors[1]) {
      return std::nullopt;
    }
    const Value stays = exit.successors[0] == loop.header ? exit.value : ~exit.value;
    if (stays->op != Op::NotEqual) return std::nullopt;
    const size_t side = stays.operand(0).variable() == counter ? 0 : 1;
    if (stays.operand(side).variable() != counter) return std::nullopt;
    last = at_end_[from].range_of(stays.operand(1 - side)).constant();
    if (!last) return std::nullopt;
  }
  return last;
}

Facts RangeAnalysis::at_loop_header(const Loop& loop, bool first_round) const {
  if (!loop.is_closed()) return {};
  Facts facts = on_arrival(loop.header);
  Facts any_iteration = first_round ? Facts() : facts;
  for (BlockId from : graph_.predecessors(loop.header)) {
    if (!first_round && graph_.is_backward(from, loop.header))
      any_iteration.join(on_edge(from, loop.header));
  }
  for (const auto& [v, drift] : drifts_in(function_, graph_, loop)) {
    Range& range = facts[v];
    Range any = std::as_const(any_iteration)[v];
    const bool is_counter = drift.only_steps && !drift.is_nested;
    const int64_t step = drift.up + drift.down;
    if (!first_round && is_counter && drift.count == 1 && step != 0 && range.constant()) {
      const int64_t travel = last_value(loop, v).value_or(range.low) - range.low;
      if (travel % step == 0 && travel / step > 0)
        any = range | Range::exactly(range.low + travel - step);
      any.zero_bits = 0;
    }
    const bool never_wraps =
        (drift.only_steps && drift.is_checked) ||
        (is_counter && Range{any.low + drift.down, any.high + drift.up}.fits_word());
    if (!never_wraps || drift.down != 0) range.low = any.low;
    if (!never_wraps || drift.up != 0) range.high = any.high;
    range.zero_bits = std::max(std::min(range.zero_bits, drift.zero_bits), any.zero_bits);
  }
  return facts;
}

}  // namespace marsc::backend
