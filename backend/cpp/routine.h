// One IR function as a C++ function.
#pragma once

#include "backend/cpp/text/line.h"
#include "backend/cpp/text/names.h"
#include "backend/cpp/translation.h"

namespace marsc::backend::cpp {

Routine write_routine(const Translation& translation, const ir::Function& function, Names& names);

}  // namespace marsc::backend::cpp
