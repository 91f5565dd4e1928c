// Built once for each target, which MARSC_FUZZ_TARGET names.
#include <cstdint>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  marsc::test::MARSC_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
