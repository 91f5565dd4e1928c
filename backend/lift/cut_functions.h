// Bounds the size of functions, since the time that LLVM takes grows faster than they do.
#pragma once

#include "backend/ir/ir.h"

namespace marsc::backend {

// Makes entries of more blocks in a whole program's graph, so that they come to head functions. A
// function of more than `largest` instructions is cut into pieces of about a third of that, but no
// loop that is within the limit is ever cut.
void cut_functions(ir::Function& whole, uint32_t largest);

}  // namespace marsc::backend
