// Replaces the checks of several accesses off one base register by a single guard.
//
// The guard comes before the first of them, and if it fails the interpreter takes the accesses one
// by one. It also covers the constant steps that the base takes within the guarded span, since an
// address in memory is far from overflowing. For the stack this gives one check a frame, and for a
// list or a tree one check a node.
#include <algorithm>
#include <map>
#include <numeric>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr int64_t longest_span = 1 << 21;
constexpr int fewest_checks = 3;  // off a base that may well point at a device
constexpr size_t lookahead = 12;  // in blocks
constexpr int64_t largest_record = 64;

// Bytes relative to a register that are known to be ordinary memory.
struct Span {
  int64_t begin = 0;
  int64_t end = 0;
  uint8_t alignment = 1;  // of the register

  bool empty() const { return begin >= end; }
  bool covers(const Span& other) const {
    return !empty() && begin <= other.begin && other.end <= end && alignment >= other.alignment;
  }
  Span shifted(int64_t step) const {
    return {begin - step, end - step, static_cast<uint8_t>(std::gcd(step, alignment))};
  }
  Span operator&(const Span& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end),
            std::min(alignment, other.alignment)};
  }
};

using Spans = std::array<Span, var::general_count>;

// What a statement needs of a base register in order to go unchecked.
struct Need {
  Variable base = 0;  // 0 if a guard cannot help it
  Span span = {};
};

std::optional<int64_t> step_of(const Statement& s) {
  const Value result = s.result();
  if (!result || s.target >= var::general_count) return std::nullopt;
  const auto [base, offset] = split_offset(result);
  return base && base.variable() == s.target ? std::optional(offset) : std::nullopt;
}

Need need_of(const Statement& s) {
  if (s.kind == Statement::Kind::CheckedAdd && s.b.constant() &&
      s.a.variable().value_or(var::general_count) < var::general_count) {
    return {*s.a.variable(),
            {std::min<int64_t>(s.b->payload, 0), std::max<int64_t>(s.b->payload, 0)}};
  }
  if (!s.checked) return {};
  const auto [base, offset] = split_offset(s.a);
  if (!base || base.variable().value_or(var::general_count) >= var::general_count) return {};
  if (offset % s.size != 0) return {};
  return {*base.variable(), {offset, offset + s.size, s.size}};
}

// The registers that a loop writes only by loading them from an address that it has worked out.
RegisterSet pointers_chased(const Function& function, const Loop& loop) {
  if (!loop.is_innermost) return {};
  RegisterSet chased = loop.writes;
  for (BlockId id : loop.blocks) {
    for (const Statement& s : function.blocks[id].statements) {
      const bool follows_pointer =
          s.kind == Statement::Kind::Load && s.size == 4 && !(s.a->reads & loop.writes).empty();
      if (!follows_pointer) chased -= s.writes();
    }
  }
  return chased;
}

class CheckGrouper {
 public:
  CheckGrouper(Function& function, PassStatistics& statistics)
      : function_(function),
        graph_(function),
        statistics_(statistics),
        at_end_(function.blocks.size()) {
    for (const Loop& loop : graph_.loops()) chased_[&loop] = pointers_chased(function, loop);
  }

  void run() {
    for (BlockId id : graph_.order()) rewrite(id);
  }

 private:
  // A frame or a record is all there whichever way a branch goes, which is not so for an array.
  enum class Shape : uint8_t { Frame, Record, Other };

  struct Group {
    Variable base;
    Shape shape;
    std::optional<Span> span = {};
    int checks = 0;
    std::vector<BlockId> visited = {};
  };

  // A pointer that a loop fetches through another pointer leads to a record, and not to a device.
  Shape shape_of(BlockId id, const Statement& first, Variable base) const {
    if (first.segments == Segments::Stack || first.segments == Segments::StackOrData)
      return Shape::Frame;
    const Loop* loop = graph_.innermost_loop(id);
    return loop && chased_.at(loop).contains(base) ? Shape::Record : Shape::Other;
  }

  static bool is_worth_a_guard(const Group& group) {
    const int fewest = group.shape == Shape::Frame    ? 1
                       : group.shape == Shape::Record ? 2
                                                      : fewest_checks;
    return group.checks >= fewest;
  }

  Spans at_start(BlockId id) const {
    const Loop* loop = graph_.loop_headed_by(id);
    if (function_.blocks[id].is_entry || (loop && (loop->makes_calls || !loop->is_natural)))
      return {};
    Spans spans = at_end_[graph_.predecessors(id).front()];
    for (Variable v = 1; v < var::general_count; ++v) {
      for (BlockId from : graph_.predecessors(id)) {
        if (!graph_.is_backward(from, id)) spans[v] = spans[v] & at_end_[from][v];
      }
      if (loop && loop->writes.contains(v)) spans[v] = {};
    }
    return spans;
  }

  void rewrite(BlockId id) {
    Spans spans = at_start(id);
    Block& block = function_.blocks[id];
    std::array<size_t, var::general_count> searched_to = {};
    std::vector<Statement> statements;
    for (size_t index = 0; index < block.statements.size(); ++index) {
      Statement s = block.statements[index];
      const Need need = need_of(s);
      Span& known = spans[need.base];
      if (need.base != 0 && !known.covers(need.span) && index >= searched_to[need.base] &&
          !s.in_delay_slot) {
        Group group{need.base, shape_of(id, s, need.base)};
        const size_t end = gather(group, id, index, 0);
        if (is_worth_a_guard(group)) {
          statistics_.records_guarded += group.shape == Shape::Record ? 1 : 0;
          known = *group.span;
          statements.push_back(guard_for(s, group));
        } else if (s.is_access()) {
          searched_to[need.base] = end;
        }
      }
      if (need.base != 0 && known.covers(need.span)) {
        s.checked = false;
        if (s.checks_overflow()) s.drop_overflow_check();
        ++statistics_.checks_grouped;
      }
      const std::optional<int64_t> step = step_of(s);
      for (Variable v : s.writes()) {
        if (v < var::general_count) spans[v] = step ? spans[v].shifted(*step) : Span();
      }
      statements.push_back(s);
    }
    block.statements = std::move(statements);
    at_end_[id] = block.terminator.kind == Terminator::Kind::Call ? Spans() : spans;
  }

  // Widens the group over the statements from `index` on, while its base, now `moved` from where
  // the guard sees it, takes only constant steps. Returns where it stopped.
  size_t gather(Group& group, BlockId id, size_t index, int64_t moved) const {
    const Block& block = function_.blocks[id];
    for (; index < block.statements.size(); ++index) {
      const Statement& s = block.statements[index];
      const Need need = need_of(s);
      const bool belongs = need.base == group.base && can_join(group, s, need.span);
      if ((belongs && !include(group, need.span, moved)) || !group.span) return index;
      if (!s.writes().contains(group.base)) continue;
      const std::optional<int64_t> step = step_of(s);
      if (!step) return index;
      moved += *step;
    }
    if (group.shape == Shape::Other || block.terminator.escapes()) return index;
    for (BlockId next : block.terminator.successors) {
      if (graph_.is_backward(id, next) || group.visited.size() >= lookahead) continue;
      if (std::ranges::count(group.visited, next) != 0) continue;
      group.visited.push_back(next);
      gather(group, next, 0, moved);
    }
    return index;
  }

  static bool can_join(const Group& group, const Statement& s, const Span& need) {
    if (group.shape == Shape::Record)
      return need.begin >= 0 && need.end <= largest_record && (s.is_access() || group.span);
    // Only a stack pointer is sure to step within its segment.
    return s.is_access() || (group.shape == Shape::Frame && step_of(s));
  }

  static bool include(Group& group, const Span& need, int64_t moved) {
    if (moved % need.alignment != 0) return false;
    const Span old = group.span.value_or(Span{need.begin + moved, need.end + moved});
    const Span span = {std::min(old.begin, need.begin + moved), std::max(old.end, need.end + moved),
                       std::max(old.alignment, need.alignment)};
    if (span.end - span.begin > longest_span) return false;
    group.span = span;
    ++group.checks;
    return true;
  }

  static Statement guard_for(const Statement& first, const Group& group) {
    const Span& span = *group.span;
    const int64_t begin = span.begin & -int64_t{span.alignment};
    return {.kind = Statement::Kind::GuardSpan,
            .size = span.alignment,
            // Failing is dear here, so the stack is worth a second test.
            .segments = first.segments == Segments::Data ? Segments::DataOrStack : first.segments,
            .a = first.a->pool->read(group.base) + begin,
            .length = static_cast<uint32_t>(span.end - begin),
            .pc = first.pc,
            .step = first.step,
            .resume_needs = first.resume_needs,
            .shown = first.shown};
  }

  Function& function_;
  FlowGraph graph_;
  PassStatistics& statistics_;
  std::vector<Spans> at_end_;
  std::map<const Loop*, RegisterSet> chased_;
};

}  // namespace

void group_checks(Function& function, PassStatistics& statistics) {
  const uint32_t before = statistics.records_guarded;
  CheckGrouper(function, statistics).run();
  function.follows_pointers = statistics.records_guarded != before;
}

}  // namespace marsc::backend
