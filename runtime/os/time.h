// Real time.
#pragma once

#include <chrono>

namespace marsc::runtime {

using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::steady_clock::time_point;

inline Instant now() { return std::chrono::steady_clock::now(); }

}  // namespace marsc::runtime
