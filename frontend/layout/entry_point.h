// Where the program starts.
#pragma once

#include "frontend/layout/symbols.h"

namespace marsc::frontend {

// Warns if the author evidently expected something else.
uint32_t choose_entry(Context& context, const Symbols& symbols, const isa::Program& program,
                      bool from_folder);

}  // namespace marsc::frontend
