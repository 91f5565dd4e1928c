// The straight-line part of a block as C++ statements.
#pragma once

#include "backend/cpp/text/line.h"
#include "backend/cpp/text/names.h"
#include "backend/cpp/translation.h"

namespace marsc::backend::cpp {

// Removes the assignments that `sys` and `call` make themselves. Tells whether the block's call is
// one that sets $ra.
bool drop_implied_assignments(ir::Block& block);

// `uncounted_steps` are those before the block that the counter does not hold.
Lines write_statements(const ir::Block& block, int64_t uncounted_steps, Names& names,
                       const Translation& translation);

}  // namespace marsc::backend::cpp
