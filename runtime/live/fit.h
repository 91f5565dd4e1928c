// How large a picture is shown.
#pragma once

#include "runtime/devices/picture.h"

namespace marsc::runtime {

struct Extent {
  int width = 0;
  int height = 0;

  bool operator==(const Extent&) const = default;
};

// The size at which to show a picture in this many pixels. It keeps its shape, and if it fits at
// all, each unit gets the same whole number of pixels.
Extent fit(const Picture& picture, Extent room);

}  // namespace marsc::runtime
