// Ties each name in the source index to its definition.
#pragma once

#include "isa/source_index.h"

namespace marsc::frontend {

// The index has all its words.
void find_definitions(isa::SourceIndex& index);

}  // namespace marsc::frontend
