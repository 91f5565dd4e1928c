#pragma once

#include <cstdint>

namespace marsc::backend {

struct WasmStatistics {
  uint32_t loops_vectorised = 0;
};

}  // namespace marsc::backend
