// Takes a program through the passes that suit C++ for reading.
#pragma once

#include <set>

#include "backend/ir/ir.h"

namespace marsc::backend::cpp {

struct Prepared {
  ir::Module module;
  // The entries, besides the heads of functions, that the C++ offers. Each costs a line and a
  // label, so return sites are left out: the interpreter runs on from one to the next loop or call.
  std::set<uint32_t> resume_points = {};
  bool is_simplified = false;
  bool omits_at = false;  // see marsc::emitted::Program
  uint32_t doubles = 0;   // see marsc::emitted::Settings
};

Prepared prepare(const isa::Program& program, bool simplify);

}  // namespace marsc::backend::cpp
