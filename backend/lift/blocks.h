// Recovers the control flow of a whole program.
#pragma once

#include "backend/ir/ir.h"
#include "isa/tripwires.h"

namespace marsc::backend {

struct ProgramFlow {
  // Every block that foreseeable control flow reaches. Its entries are the places that must head a
  // function: the start, the handler, call targets and labels used as values.
  ir::Function graph;
  // Cases of jump tables that a call through a register might reach as well.
  std::vector<ir::BlockId> possible_callees;
};

ProgramFlow lift_blocks(const ir::Module& module, const isa::Tripwires* wires);

}  // namespace marsc::backend
