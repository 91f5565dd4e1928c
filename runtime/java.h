// The parts of Java's library that a MARS program can observe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace marsc::runtime::java {

// Float.toString and Double.toString, as of Java 19.
std::string to_string(float value);
std::string to_string(double value);

std::string_view trim(std::string_view text);

// Integer.parseInt, which does not trim; Float.parseFloat and Double.parseDouble, which do.
std::optional<int32_t> parse_int(std::string_view text);
std::optional<float> parse_float(std::string_view text);
std::optional<double> parse_double(std::string_view text);

// Each malformed sequence becomes U+FFFD.
std::u16string decode_utf8(std::string_view bytes);
std::string encode_utf8(char16_t unit);
// MARS reads each byte of a guest's string as one character.
std::string latin1_to_utf8(std::string_view bytes);

// java.util.Random.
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

}  // namespace marsc::runtime::java
