// Joins each block to its only predecessor, so that passes which look at one block see further.
#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"

namespace marsc::backend {

using namespace ir;

void merge_blocks(Function& function) {
  const FlowGraph graph(function);
  for (BlockId id : graph.order()) {
    Block& block = function.blocks[id];
    while (block.terminator.kind == Terminator::Kind::Jump) {
      const BlockId next_id = block.terminator.successors.front();
      Block& next = function.blocks[next_id];
      if (next.is_entry || next.tests_deadline || graph.predecessors(next_id).size() != 1) break;
      for (Statement s : next.statements) {
        s.step += block.steps;
        block.statements.push_back(s);
      }
      block.steps += next.steps;
      block.terminator = std::move(next.terminator);
      next = {};
    }
  }
  remove_unreachable_blocks(function);
}

}  // namespace marsc::backend
