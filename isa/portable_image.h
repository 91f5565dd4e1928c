// A Program as text that every later release can read. Emitted C++ carries one.
#pragma once

#include <string>
#include <string_view>

#include "isa/program.h"

namespace marsc::isa {

// The format that is written. A change needs a new number, and the old ones must still be read.
inline constexpr int portable_format = 1;

// Base64 characters only.
std::string to_portable_image(const Program& program);
// Throws std::runtime_error if the image is damaged or its format is unknown.
Program from_portable_image(std::string_view image, int format);

}  // namespace marsc::isa
