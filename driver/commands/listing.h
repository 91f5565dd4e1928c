// A program's text and symbols as a page to read.
#pragma once

#include <string>

#include "isa/program.h"

namespace marsc::driver {

// Each instruction's address, word and basic form, beside the source line that it came from.
std::string make_listing(const isa::Program& program);

}  // namespace marsc::driver
