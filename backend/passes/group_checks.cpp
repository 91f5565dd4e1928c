// Replaces the checks of several accesses off one base register by a single guard.
//
// The guard comes before the first of them, and if it fails the interpreter takes the accesses one
// by one. It also covers the constant steps that the base takes within the guarded span, since an
// address in memory is far from overflowing. For the stack this gives one check a frame.
#include <algorithm>
#include <numeric>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr int64_t longest_span = 1 << 21;
constexpr int fewest_checks = 3;        // off a base that may well point at a device
constexpr size_t frame_lookahead = 12;  // in blocks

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
  if (s.kind == Statement::Kind::CheckedAdd && step_of(s) && s.b.constant() && s.a.variable()) {
    return {s.target, {std::min<int64_t>(s.b->payload, 0), std::max<int64_t>(s.b->payload, 0)}};
  }
  if (!s.checked) return {};
  const auto [base, offset] = split_offset(s.a);
  if (!base || base.variable().value_or(var::general_count) >= var::general_count) return {};
  if (offset % s.size != 0) return {};
  return {*base.variable(), {offset, offset + s.size, s.size}};
}

class CheckGrouper {
 public:
  CheckGrouper(Function& function, PassStatistics& statistics)
      : function_(function),
        graph_(function),
        statistics_(statistics),
        at_end_(function.blocks.size()) {}

  void run() {
    for (BlockId id : graph_.order()) rewrite(id);
  }

 private:
  struct Group {
    Variable base;
    bool is_frame;
    std::optional<Span> span = {};
    int checks = 0;
    std::vector<BlockId> visited = {};
  };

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
        Group group{need.base,
                    s.segments == Segments::Stack || s.segments == Segments::StackOrData};
        const size_t end = gather(group, id, index, 0);
        if (group.span && (group.is_frame || group.checks >= fewest_checks)) {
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
      // Only a stack pointer is sure to step within its segment.
      const bool belongs = need.base == group.base && (s.is_access() || group.is_frame);
      if ((belongs && !include(group, need.span, moved)) || !group.span) return index;
      if (!s.writes().contains(group.base)) continue;
      const std::optional<int64_t> step = step_of(s);
      if (!step) return index;
      moved += *step;
    }
    // A frame is all there whichever way a branch goes, which is not so for an array or a record.
    if (!group.is_frame || block.terminator.escapes()) return index;
    for (BlockId next : block.terminator.successors) {
      if (graph_.is_backward(id, next) || group.visited.size() >= frame_lookahead) continue;
      if (std::ranges::count(group.visited, next) != 0) continue;
      group.visited.push_back(next);
      gather(group, next, 0, moved);
    }
    return index;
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
            .resume_needs = first.resume_needs};
  }

  Function& function_;
  FlowGraph graph_;
  PassStatistics& statistics_;
  std::vector<Spans> at_end_;
};

}  // namespace

void group_checks(Function& function, PassStatistics& statistics) {
  CheckGrouper(function, statistics).run();
}

}  // namespace marsc::backend
