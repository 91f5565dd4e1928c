#pragma once

#include <cstdint>

#include "runtime/os/time.h"

namespace marsc::runtime {

enum class Direction : uint8_t { Read, Write };

// Waits until a read or write would not block. A signal ends the wait early, and a descriptor of
// -1 is never ready.
bool is_ready(int descriptor, Direction direction, Duration longest);

}  // namespace marsc::runtime
