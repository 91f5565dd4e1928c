// One IR function as a C++ function.
#pragma once

#include "backend/cpp/line.h"
#include "backend/cpp/names.h"
#include "backend/cpp/prepare.h"

namespace marsc::backend::cpp {

struct Routine {
  uint32_t address;
  Lines body;
  std::vector<uint32_t> resume_points;
  std::string fast_loops = {};  // their definitions
};

Routine write_routine(const Prepared& prepared, const ir::Function& function, Names& names);

}  // namespace marsc::backend::cpp
