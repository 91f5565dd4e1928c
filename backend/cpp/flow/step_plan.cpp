#include "backend/cpp/flow/step_plan.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace marsc::backend::cpp {
namespace {

using namespace ir;
using Exit = Terminator::Kind;

// Unknown numbers, with the differences that have been fixed between them (a weighted union-find).
class Differences {
 public:
  explicit Differences(size_t count) : parent_(count), above_parent_(count), size_(count, 1) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  // Makes `b - a` equal `difference`, unless that is already fixed.
  void relate(size_t a, size_t b, int64_t difference) {
    auto [root_a, above_a] = find(a);
    auto [root_b, above_b] = find(b);
    if (root_a == root_b) return;
    difference += above_a - above_b;
    if (size_[root_a] < size_[root_b]) {
      std::swap(root_a, root_b);
      difference = -difference;
    }
    parent_[root_b] = root_a;
    above_parent_[root_b] = difference;
    size_[root_a] += size_[root_b];
  }

  int64_t between(size_t a, size_t b) const { return find(b).second - find(a).second; }

 private:
  std::pair<size_t, int64_t> find(size_t node) const {
    int64_t above = 0;
    for (; parent_[node] != node; node = parent_[node]) above += above_parent_[node];
    return {node, above};
  }

  std::vector<size_t> parent_;
  std::vector<int64_t> above_parent_;
  std::vector<size_t> size_;
};

bool is_bare_test(const Block& block) {
  return block.statements.empty() && block.terminator.kind == Exit::Branch;
}

// A call looks at the deadline itself.
bool always_calls(const Function& function, const FlowGraph& graph, const Loop& loop) {
  if (!loop.is_natural) return false;
  return std::ranges::all_of(graph.predecessors(loop.header), [&](BlockId from) {
    if (!graph.is_backward(from, loop.header)) return true;
    for (BlockId id = from; graph.contains(loop, id); id = graph.immediate_dominator(id)) {
      if (function.blocks[id].terminator.kind == Exit::Call) return true;
    }
    return false;
  });
}

void place_poll(const Function& function, const FlowGraph& graph, const Loop& loop,
                std::vector<BlockSteps>& plan) {
  BlockId id = loop.header;
  uint32_t steps_since = 0;
  while (loop.is_natural && is_bare_test(function.blocks[id])) {
    const std::vector<BlockId>& ways = function.blocks[id].terminator.successors;
    if (graph.contains(loop, ways[0]) == graph.contains(loop, ways[1])) break;
    const BlockId inside = ways[graph.contains(loop, ways[0]) ? 0 : 1];
    if (inside == loop.header || graph.predecessors(inside).size() != 1) break;
    steps_since += function.blocks[id].steps;
    id = inside;
  }
  plan[id].poll = {function.blocks[loop.header].address, steps_since};
}

// Blocks that come early get no addition if that can be helped. It is least in the way in a block
// that polls anyway, and then in the longer arm of a choice, where it is positive.
std::vector<BlockId> by_wish_for_silence(const Function& function, const FlowGraph& graph,
                                         const std::vector<BlockSteps>& plan) {
  std::vector<BlockId> order = graph.order();
  std::ranges::stable_sort(order, {}, [&](BlockId id) {
    const Block& block = function.blocks[id];
    const bool is_arm = block.terminator.kind == Exit::Jump;
    return std::tuple(plan[id].poll.has_value(), is_arm, is_arm ? block.steps : 0);
  });
  return order;
}

}  // namespace

std::vector<BlockSteps> plan_steps(const Function& function, const FlowGraph& graph) {
  std::vector<BlockSteps> plan(function.blocks.size());
  for (const Loop& loop : graph.loops()) {
    if (!always_calls(function, graph, loop)) place_poll(function, graph, loop, plan);
  }

  // The unknowns are the uncounted steps at the start and at the end of each block. A call brings
  // the counter up to date, so what follows it is free of what went before.
  const auto start = [](BlockId id) { return 2 * size_t{id}; };
  const auto end = [](BlockId id) { return 2 * size_t{id} + 1; };
  Differences lag(2 * function.blocks.size());
  for (BlockId id : graph.order()) {
    const Terminator& exit = function.blocks[id].terminator;
    if (exit.kind == Exit::Call) continue;
    for (BlockId to : exit.successors) lag.relate(end(id), start(to), 0);
  }
  for (BlockId id : by_wish_for_silence(function, graph, plan)) {
    lag.relate(start(id), end(id), function.blocks[id].steps);
  }
  for (BlockId id : graph.order()) {
    lag.relate(start(0), start(id), 0);
    plan[id].uncounted = lag.between(start(0), end(id)) - function.blocks[id].steps;
    plan[id].added = lag.between(start(0), start(id)) - plan[id].uncounted;
  }
  return plan;
}

}  // namespace marsc::backend::cpp
