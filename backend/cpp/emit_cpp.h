// A program as one C++ file that includes <marsc/runtime.h>, written for people to read.
#pragma once

#include <string>

#include "isa/program.h"

namespace marsc::backend {

// Without `simplify`, every basic instruction and every check appears.
std::string emit_cpp(const isa::Program& program, bool simplify = true);

}  // namespace marsc::backend
