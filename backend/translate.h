// From a Program to the verified IR that an emitter takes.
#pragma once

#include "backend/passes/passes.h"

namespace marsc::backend {

// For machine code. `precise` is as in marsc/abi.h. The module refers to `program`.
ir::Module translate(const isa::Program& program, bool precise, const PassOptions& options,
                     PassStatistics* statistics = nullptr);

// For source that people read: it keeps the program's routines, loops and registers, and has few
// entries. Without `simplify`, every basic instruction and every check is left in.
ir::Module translate_for_reading(const isa::Program& program, bool simplify);

}  // namespace marsc::backend
