// Lines of emitted code, before they are indented and given their comments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend/ir/variable.h"

namespace marsc::backend::cpp {

// A row of the emitted table: see marsc::emitted::Site.
struct Site {
  uint32_t pc = 0;
  int64_t steps = 0;
  uint32_t detail = 0;
};

struct Line {
  std::string code;
  std::optional<uint32_t> pc = {};  // the instruction whose line number and comments it shows
  std::vector<Site> sites = {};     // one for each that its macros take, from left to right
  ir::Variable assigns = 0;         // if it is a plain assignment
  int depth = 0;
  std::string_view label = {};  // of the source, where the C++ needs none
  // One for each item of its list. They go last in the table, where its own site's detail points.
  std::vector<Site> listed_sites = {};
};

using Lines = std::vector<Line>;

struct Routine {
  uint32_t address;
  Lines body;
  std::vector<uint32_t> resume_points;
  std::string fast_loops = {};  // their definitions
};

}  // namespace marsc::backend::cpp
