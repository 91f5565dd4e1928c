// What the registers and cells probably hold, if routines keep what they seem to keep and control
// comes only by the ways that the source shows. Nothing may rely on a guess without testing it.
#pragma once

#include "backend/ir/flow_graph.h"

namespace marsc::backend {

struct Guesses {
  ir::RegisterSet constants = {};  // the variables that have `values`
  std::array<int32_t, ir::var::first_single_cell> values = {};
  ir::RegisterSet doubted = {};  // since a call or an entry, so that range analysis has lost them
  ir::RegisterSet on_stack = {};
  ir::RegisterSet private_cells = {};  // which hold the same when they are loaded again

  bool operator==(const Guesses&) const = default;

  bool points_at_stack(ir::Value value) const;
  // Moves past `statements[index]`.
  void apply(std::span<const ir::Statement> statements, size_t index);
  void forget(ir::RegisterSet variables);
  void join(const Guesses& other);
};

// For the head of each function, from all of its calls.
std::vector<Guesses> guess_arguments(const ir::Module& module);

// For the start of each block.
std::vector<Guesses> guess_blocks(const ir::Module& module, const ir::Function& function,
                                  const ir::FlowGraph& graph, const Guesses& arguments);

}  // namespace marsc::backend
