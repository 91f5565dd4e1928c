// Gives each closed loop a block through which all ways in lead, for work that is done once.
#include <algorithm>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"

namespace marsc::backend {

using namespace ir;

// The new block takes the header's number, so that it is the one that entries and other edges
// reach.
void add_preheaders(Function& function) {
  const FlowGraph graph(function);
  std::vector<BlockId> moved_to(function.blocks.size(), FlowGraph::none);
  for (const Loop& loop : graph.loops()) {
    if (!loop.is_closed()) continue;
    const BlockId header = moved_to[loop.header] = function.add(function.blocks[loop.header]);
    function.blocks[header].is_entry = false;
    for (BlockId from : graph.predecessors(loop.header)) {
      if (!graph.is_backward(from, loop.header)) continue;
      Block& latch = function.blocks[moved_to[from] == FlowGraph::none ? from : moved_to[from]];
      std::ranges::replace(latch.terminator.successors, loop.header, header);
    }
    Block& before = function.blocks[loop.header];
    before.statements.clear();
    before.steps = 0;
    before.tests_deadline = false;
    before.terminator = {Terminator::Kind::Jump, {}, {header}, before.address};
  }
}

}  // namespace marsc::backend
