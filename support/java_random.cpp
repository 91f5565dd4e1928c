#include "support/java_random.h"

#include <bit>

namespace marsc::java {

uint32_t Random::next(int bits) {
  state_ = (state_ * multiplier + 11) & mask;
  return state_ >> (48 - bits);
}

uint32_t Random::next_below(uint32_t bound) {
  if (std::has_single_bit(bound)) return uint64_t{bound} * next(31) >> 31;
  while (true) {
    const uint32_t draw = next(31);
    const uint32_t value = draw % bound;
    if (draw - value + bound - 1 < 1U << 31) return value;
  }
}

float Random::next_float() { return static_cast<float>(next(24)) * 0x1p-24F; }

double Random::next_double() {
  const uint64_t high = next(26);
  return static_cast<double>((high << 27) + next(27)) * 0x1p-53;
}

}  // namespace marsc::java
