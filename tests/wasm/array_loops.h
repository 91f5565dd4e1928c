// Random loops over arrays, most of which can run as vectors and some of which only seem to.
#pragma once

#include "tests/random/sample.h"

namespace marsc::test {

Sample generate_array_loops(uint64_t seed);

}  // namespace marsc::test
