// java.util.Random, whose sequences a MARS program can observe.
#pragma once

#include <cstdint>

namespace marsc::java {

class Random {
 public:
  explicit Random(int64_t seed) : state_((seed ^ multiplier) & mask) {}

  uint32_t next_int() { return next(32); }
  uint32_t next_below(uint32_t bound);  // 1 to 2^31 - 1
  float next_float();
  double next_double();

 private:
  static constexpr uint64_t multiplier = 0x5deece66d;
  static constexpr uint64_t mask = (uint64_t{1} << 48) - 1;

  uint32_t next(int bits);

  uint64_t state_;
};

}  // namespace marsc::java
