#include "runtime/java.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace marsc::runtime::java {
namespace {

struct Decimal {
  std::string digits;  // the point belongs after the first
  int exponent;
};

// The fewest digits that identify the value, but at least two: 4.9E-324 is closer than 5E-324.
template <typename Real>
Decimal shortest_decimal(Real magnitude) {
  char buffer[32];
  char* end = std::to_chars(buffer, std::end(buffer), magnitude, std::chars_format::scientific).ptr;
  const std::string text =
      buffer[1] == '.' ? std::string(buffer, end) : fmt::format("{:.1e}", double{magnitude});
  const size_t e = text.find('e');
  return {text[0] + text.substr(2, e - 2), std::stoi(text.substr(e + 1))};
}

template <typename Real>
std::string real_to_string(Real value) {
  if (std::isnan(value)) return "NaN";
  const std::string sign = std::signbit(value) ? "-" : "";
  if (std::isinf(value)) return sign + "Infinity";

  auto [digits, exponent] = shortest_decimal(std::abs(value));
  if (exponent < -3 || exponent >= 7) {
    return fmt::format("{}{}.{}E{}", sign, digits[0], digits.substr(1), exponent);
  }
  if (exponent < 0) {
    if (digits.back() == '0') digits.pop_back();
    return sign + "0." + std::string(-exponent - 1, '0') + digits;
  }
  digits.resize(std::max<size_t>(digits.size(), exponent + 2), '0');
  return sign + digits.insert(exponent + 1, ".");
}

// Java's syntax is C's, with a type suffix, an exponent required in hexadecimal, and its own words.
template <typename Real>
std::optional<Real> parse_real(std::string_view text, Real (*convert)(const char*, char**)) {
  text = trim(text);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text == "NaN") return std::numeric_limits<Real>::quiet_NaN();
  if (text == "Infinity") return (negative ? -1 : 1) * std::numeric_limits<Real>::infinity();

  if (text.find_first_of("0123456789.") != 0) return std::nullopt;
  if (text.find_last_of("fFdD") == text.size() - 1) text.remove_suffix(1);
  if (text.find_first_of("xX") == 1 && text.find_first_of("pP") == text.npos) return std::nullopt;
  const std::string number(text);
  char* end = nullptr;
  const Real value = convert(number.c_str(), &end);
  if (end != number.c_str() + number.size()) return std::nullopt;
  return negative ? -value : value;
}

// Takes one character, or the longest start of one that is well formed, off the front.
char32_t take_character(std::string_view& bytes) {
  constexpr char32_t replacement = 0xfffd;
  const uint8_t lead = bytes.front();
  bytes.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return replacement;

  const int length = std::countl_one(lead);
  char32_t code = lead & (0x7f >> length);
  uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  uint8_t high = lead == 0xf4 ? 0x8f : 0xbf;
  for (int i = 1; i < length; ++i, low = 0x80, high = 0xbf) {
    const uint8_t next = bytes.empty() ? 0 : bytes.front();
    if (next < low || next > high) return replacement;
    code = code << 6 | (next & 0x3f);
    bytes.remove_prefix(1);
  }
  return code >= 0xd800 && code <= 0xdfff ? replacement : code;
}

}  // namespace

std::string to_string(float value) { return real_to_string(value); }
std::string to_string(double value) { return real_to_string(value); }

std::string_view trim(std::string_view text) {
  while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ') text.remove_prefix(1);
  while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ') text.remove_suffix(1);
  return text;
}

std::optional<int32_t> parse_int(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<float> parse_float(std::string_view text) { return parse_real(text, std::strtof); }
std::optional<double> parse_double(std::string_view text) { return parse_real(text, std::strtod); }

std::u16string decode_utf8(std::string_view bytes) {
  std::u16string units;
  while (!bytes.empty()) {
    const char32_t code = take_character(bytes);
    if (code < 0x10000) {
      units += static_cast<char16_t>(code);
    } else {
      units += static_cast<char16_t>(0xd800 + ((code - 0x10000) >> 10));
      units += static_cast<char16_t>(0xdc00 + (code & 0x3ff));
    }
  }
  return units;
}

std::string encode_utf8(char16_t unit) {
  const auto tail = [unit](int shift) { return static_cast<char>(0x80 | (unit >> shift & 0x3f)); };
  if (unit < 0x80) return {static_cast<char>(unit)};
  if (unit < 0x800) return {static_cast<char>(0xc0 | unit >> 6), tail(0)};
  return {static_cast<char>(0xe0 | unit >> 12), tail(6), tail(0)};
}

std::string latin1_to_utf8(std::string_view bytes) {
  std::string text;
  for (const uint8_t byte : bytes) text += encode_utf8(byte);
  return text;
}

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

}  // namespace marsc::runtime::java
