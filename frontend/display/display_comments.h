// Finds the Bitmap Display settings that a program's comments tell its reader to choose.
#pragma once

#include <optional>
#include <string>

#include "isa/program.h"

namespace marsc::frontend {

struct StatedDisplay {
  isa::Display display;
  std::string origin;  // the file and line, and what the comments left to be assumed
};

std::optional<StatedDisplay> find_display(const isa::Program& program);

}  // namespace marsc::frontend
