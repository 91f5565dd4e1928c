// A function is a subtree of the dominator tree, so the cuts are made in that, from the leaves up.
#include "backend/lift/cut_functions.h"

#include <ranges>

#include "backend/ir/flow_graph.h"

namespace marsc::backend {
namespace {

using namespace ir;

// By block: whether it is in a function or a loop that is within the limit.
std::vector<bool> kept_whole(const Function& whole, const FlowGraph& graph, uint32_t largest) {
  std::vector<BlockId> head_of(whole.blocks.size());
  std::vector<uint32_t> size_of_function(whole.blocks.size());
  for (BlockId id : graph.order()) {
    const BlockId dominator = graph.immediate_dominator(id);
    head_of[id] = dominator == FlowGraph::none ? id : head_of[dominator];
    size_of_function[head_of[id]] += whole.blocks[id].steps;
  }
  std::vector<bool> kept(whole.blocks.size());
  for (BlockId id : graph.order()) kept[id] = size_of_function[head_of[id]] <= largest;
  for (const Loop& loop : graph.loops()) {
    uint32_t size = 0;
    for (BlockId id : loop.blocks) size += whole.blocks[id].steps;
    if (size > largest) continue;
    for (BlockId id : loop.blocks) kept[id] = true;
  }
  return kept;
}

}  // namespace

void cut_functions(Function& whole, uint32_t largest) {
  if (whole.steps() <= largest) return;
  const FlowGraph graph(whole);
  const std::vector<bool> kept = kept_whole(whole, graph, largest);
  std::vector<uint32_t> below(whole.blocks.size());  // instructions that hang from a block, uncut
  for (BlockId id : std::views::reverse(graph.order())) {
    const BlockId parent = graph.immediate_dominator(id);
    if (parent == FlowGraph::none) continue;
    Block& block = whole.blocks[id];
    const uint32_t size = block.steps + below[id];
    const bool overflows = whole.blocks[parent].steps + below[parent] + size > largest / 3;
    block.is_entry = overflows && !kept[id] && block.steps > 0;
    if (!block.is_entry) below[parent] += size;
  }
}

}  // namespace marsc::backend
