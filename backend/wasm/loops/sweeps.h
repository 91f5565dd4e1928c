// The addresses of a fast loop that move by the same distance on each iteration.
//
// The IR gives each as `first + stride * iteration`. Engines do not turn that back into a pointer,
// nor would they know that the whole of it folds into compact storage in one piece.
#pragma once

#include "backend/ir/flow_graph.h"

namespace marsc::backend::wasm {

struct Sweeps {
  // Both are I32 values that the loop does not change.
  struct Pointer {
    ir::Value first;  // in the data or the stack
    ir::Value stride;
  };
  struct Member {
    ir::Value address;
    size_t pointer;
    int32_t distance;  // from the pointer, and within the reach of a place
  };

  Sweeps(const ir::Function& function, const ir::FlowGraph& graph, const ir::Loop& loop);
  const Member* find(ir::Value address) const;

  std::vector<Pointer> pointers;
  std::vector<Member> members;
};

// Whether each iteration that goes on to another has run the block.
bool always_runs(const ir::FlowGraph& graph, const ir::Loop& loop, ir::BlockId block);

}  // namespace marsc::backend::wasm
