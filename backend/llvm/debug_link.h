// A binary for debuggers and profilers, which unlike any other takes the system's linker to make.
#pragma once

#include <string>

#include "isa/program.h"

namespace marsc::backend {

// `library` is the path of libmarsc.a. Throws std::runtime_error if the link fails.
std::string make_debug_executable(const isa::Program& program, const std::string& library);

}  // namespace marsc::backend
