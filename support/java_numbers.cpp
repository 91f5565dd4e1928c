#include "support/java_numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace marsc::java {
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

}  // namespace marsc::java
