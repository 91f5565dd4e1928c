// A Program as bytes, to travel inside a built binary. The runtime that reads an image is always
// the one that was built with it, so the format is private and may change at will.
#pragma once

#include <string>
#include <string_view>

#include "isa/program.h"

namespace marsc::isa {

std::string to_image(const Program& program);

// Throws std::runtime_error if the image is cut short.
Program from_image(std::string_view image);

}  // namespace marsc::isa
