// Gives each counted innermost loop a second copy without checks.
//
// A screen fill has an address check, two overflow checks and a deadline test on every iteration,
// and any one of them stops LLVM from vectorising it. But its addresses and sums are linear in the
// iteration number, so if they are in order on the first and last iterations they are in order on
// all. A guard before the loop works that out, in 64 bits so that nothing wraps:
//
//     loop: sw   $a0, 0($t0)          repeats = ($t2 - $t0) / 4 - 1
//           addi $t0, $t0, 4     =>   if $t0 and $t0 + 4 * repeats are aligned words of one segment
//           blt  $t0, $t2, loop          and 4 * (repeats + 1) steps fit before the deadline:
//                                       the fast copy, else the loop as it was
//
// Checks on values that are not linear stay in the fast copy.
#include <algorithm>
#include <set>

#include "backend/passes/induction.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr uint32_t largest_loop = 200;  // in instructions
constexpr int64_t fewest_repeats = 3;

// The bytes that an access touches over the whole loop, as I64 addresses.
struct Extent {
  Value begin;
  Value end;
};

class LoopVersioner {
 public:
  LoopVersioner(const Module& module, Function& function, const FlowGraph& graph, const Loop& loop,
                const Induction& induction, const TripCount& count)
      : module_(module),
        values_(*module.values),
        function_(function),
        graph_(graph),
        loop_(loop),
        induction_(induction),
        count_(count) {}

  // Builds the guard and the fast copy. False if the guard could never pass.
  bool prepare() {
    for (const auto& [original, early] : induction_.hoisted()) hoisted_.push_back(early);
    std::ranges::sort(hoisted_, {}, &Statement::target);
    guard_.statements = hoisted_;
    require(count_.holds_if);
    repeats_ = before_loop(count_.repeats);
    require(less(repeats_, repeats_.like(INT32_MAX)));

    uint32_t steps = 0;
    for (BlockId id : loop_.blocks) {
      steps += function_.blocks[id].steps;
      fast_.push_back(fast_copy(id));
    }
    require(make(Op::StepsFit, (repeats_ + 1) * repeats_.like(steps)));
    return std::ranges::none_of(conditions_, [](Value condition) { return condition.is(0); });
  }

  // The guard takes the header's place, so that edges from outside need no change.
  void install() && {
    const BlockId header = loop_.header;
    const BlockId fallback = function_.add(function_.blocks[header]);
    const BlockId fast = function_.blocks.size();
    for (Block& block : fast_) {
      for (BlockId& next : block.terminator.successors) {
        const auto found = std::ranges::find(loop_.blocks, next);
        if (found != loop_.blocks.end()) next = fast + (found - loop_.blocks.begin());
      }
      function_.add(std::move(block));
    }
    for (BlockId id : loop_.blocks) {
      Block& block = function_.blocks[id == header ? fallback : id];
      block.version = Version::Fallback;
      block.is_entry = false;
      std::ranges::replace(block.terminator.successors, header, fallback);
    }

    Value passes = values_.constant(Type::Bool, 1);
    for (Value condition : conditions_) passes = passes & condition;
    Block& slot = function_.blocks[header];
    guard_.statements.push_back(
        {.target = var::iteration, .a = repeats_.like(-1), .pc = slot.address});
    slot.statements = std::move(guard_.statements);
    slot.terminator = {Terminator::Kind::Branch, passes, {fast, fallback}, slot.address};
    slot.steps = 0;
    slot.tests_deadline = false;
    slot.version = Version::Guard;
  }

 private:
  Block fast_copy(BlockId id) {
    const Block& original = function_.blocks[id];
    Block block = original;
    block.version = Version::Fast;
    block.is_entry = block.tests_deadline = false;
    block.statements.clear();
    const Value iteration = values_.read(var::iteration);
    if (id == loop_.header) {
      block.statements.push_back(
          {.target = var::iteration, .a = iteration + 1, .pc = block.address});
    }

    // What comes after the exit test does not run on the last iteration.
    const bool follows_test = id != count_.block && graph_.dominates(count_.block, id);
    last_iteration_ = follows_test ? repeats_ + -1 : repeats_;
    for (const Statement& s : original.statements) {
      if (const std::optional<Statement> fast = unchecked(s)) block.statements.push_back(*fast);
    }

    // With a stride to divide by, the original test is known sooner than the count.
    if (id == count_.block && count_.has_fixed_stride) {
      const bool stays_if_taken = graph_.contains(loop_, block.terminator.successors[0]);
      block.terminator.value = make(stays_if_taken ? Op::NotEqual : Op::Equal, iteration, repeats_);
    }
    return block;
  }

  // Nothing if the guard makes the whole statement needless.
  std::optional<Statement> unchecked(const Statement& s) {
    if (const auto found = induction_.hoisted().find(&s); found != induction_.hoisted().end()) {
      const Value loaded = values_.read(found->second.target, Type::I32);
      return Statement{.target = s.target, .a = loaded, .pc = s.pc, .step = s.step};
    }
    Statement fast = s;
    const std::optional<Linear> a = s.a ? induction_.first_operand(s) : std::nullopt;
    if (s.checks_overflow()) {
      const std::optional<Linear> b = induction_.second_operand(s);
      if (a && b && require_no_overflow(s.kind, *a, *b)) fast.drop_overflow_check();
    } else if (s.kind == Statement::Kind::GuardSpan) {
      if (a && require_ordinary(*a, s.length, s)) return std::nullopt;
    } else if (s.is_access() && a && (!s.checked || require_ordinary(*a, s.size, s))) {
      // LLVM then sees a plain pointer induction, with no wrapping to rule out.
      fast.checked = false;
      if (!a->is_invariant()) {
        fast.a = before_loop(widen_unsigned(a->first)) +
                 before_loop(widen_signed(a->stride)) * values_.read(var::iteration);
      }
      if (!s.checked && !a->is_invariant()) require_no_wrap(*a);
      if (s.kind == Statement::Kind::Store) require_hoisted_intact(extent_of(*a, s.size));
      return fast;
    }
    // A store that could be anywhere, or a device, may change what was loaded early.
    const bool stores = s.kind == Statement::Kind::Store || s.kind == Statement::Kind::StoreTable;
    if (stores && !hoisted_.empty()) require(values_.constant(Type::Bool, 0));
    return fast;
  }

  Value at_end(Value first, const Linear& value) const {
    return first + widen_signed(value.stride) * last_iteration_;
  }

  Extent extent_of(const Linear& address, uint32_t size) const {
    const Value first = widen_unsigned(address.first);
    const Value last = at_end(first, address);
    const Value falls = less(address.stride, address.stride.like(0));
    return {select(falls, last, first), select(falls, first, last) + size};
  }

  bool require_ordinary(const Linear& address, uint32_t length, const Statement& access) {
    const auto [begin, end] = extent_of(address, length);
    const Segments segments = access.segments;
    Value inside = values_.constant(Type::Bool, 0);
    for (const isa::AddressRange range : module_.ranges_of(segments)) {
      inside = inside | (less_equal(begin.like(range.first), begin) &
                         less_equal(end, end.like(int64_t{range.last} + 1)));
    }
    const Value misaligned = (address.first | address.stride) & (access.size - 1);
    return require_if_possible(inside & equal(misaligned, misaligned.like(0)));
  }

  // An access that is valid on the iterations that make it may still wrap between them.
  void require_no_wrap(const Linear& address) {
    const Value last = at_end(widen_unsigned(address.first), address);
    require(less_unsigned(last, last.like(int64_t{1} << 32)));
  }

  void require_hoisted_intact(const Extent& stored) {
    for (const Statement& load : hoisted_) {
      const Value address = widen_unsigned(load.a);
      require(less_equal(address + load.size, stored.begin) | less_equal(stored.end, address));
    }
  }

  bool require_no_overflow(Statement::Kind kind, const Linear& a, const Linear& b) {
    const Op op = kind == Statement::Kind::CheckedAdd ? Op::Add : Op::Sub;
    const auto fits = [](Value wide) {
      return less_unsigned(wide + (int64_t{1} << 31), wide.like(int64_t{1} << 32));
    };
    const Value a_first = widen_signed(a.first);
    const Value b_first = widen_signed(b.first);
    const Value a_last = at_end(a_first, a);
    const Value b_last = at_end(b_first, b);
    Value safe = fits(make(op, a_first, b_first)) & fits(make(op, a_last, b_last));
    if (!a.is_invariant()) safe = safe & fits(a_last);
    if (!b.is_invariant()) safe = safe & fits(b_last);
    return require_if_possible(safe);
  }

  // A check that is sure to fail on some iteration may be one that no iteration reaches.
  bool require_if_possible(Value condition) {
    if (!condition.is(0)) require(condition);
    return !condition.is(0);
  }

  void require(Value condition) {
    if (std::ranges::count(conditions_, condition) == 0) conditions_.push_back(condition);
  }

  // Names a value of the registers as the loop begins, so that the loop can use it.
  Value before_loop(Value value) {
    if (value.constant()) return value;
    for (const Statement& s : guard_.statements) {
      if (s.kind == Statement::Kind::Assign && s.a == value)
        return values_.read(s.target, value->type);
    }
    const Variable temporary = function_.next_temporary++;
    guard_.statements.push_back(
        {.target = temporary, .a = value, .pc = function_.blocks[loop_.header].address});
    return values_.read(temporary, value->type);
  }

  const Module& module_;
  ValuePool& values_;
  Function& function_;
  const FlowGraph& graph_;
  const Loop& loop_;
  const Induction& induction_;
  const TripCount& count_;
  Value repeats_;
  Value last_iteration_;  // of the block being copied
  std::vector<Statement> hoisted_;
  std::vector<Value> conditions_;
  Block guard_;
  std::vector<Block> fast_;
};

bool is_candidate(const Function& function, const Loop& loop) {
  uint32_t steps = 0;
  for (BlockId id : loop.blocks) steps += function.blocks[id].steps;
  return loop.is_innermost && loop.is_natural && !loop.makes_calls && !loop.makes_syscalls &&
         steps <= largest_loop && function.blocks[loop.header].tests_deadline;
}

}  // namespace

void version_loops(const Module& module, Function& function, PassStatistics& statistics) {
  const FlowGraph graph(function);
  if (graph.loops().empty()) return;
  const RangeAnalysis ranges(function, graph);
  std::vector<std::pair<const Loop*, Facts>> candidates;
  for (const Loop& loop : graph.loops()) {
    if (is_candidate(function, loop))
      candidates.emplace_back(&loop, ranges.on_arrival(loop.header));
  }

  for (const auto& [loop, on_arrival] : candidates) {
    for (const bool hoist_loads : {true, false}) {
      const Induction induction(*module.values, function, graph, *loop, on_arrival, hoist_loads);
      const std::optional<TripCount> count = induction.trip_count();
      if (!count || count->repeats.constant().value_or(fewest_repeats) < fewest_repeats) break;
      LoopVersioner versioner(module, function, graph, *loop, induction, *count);
      if (!versioner.prepare()) continue;
      statistics.loads_hoisted += induction.hoisted().size();
      ++statistics.loops_versioned;
      std::move(versioner).install();
      break;
    }
  }
}

}  // namespace marsc::backend
