// A picture as a PNG file, at its size in pixels.
#pragma once

#include <string>

#include "runtime/devices/picture.h"

namespace marsc::runtime {

std::string encode_png(const Picture& picture);

}  // namespace marsc::runtime
