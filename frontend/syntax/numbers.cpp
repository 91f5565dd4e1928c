// Java's number grammars on top of the C++ library's conversions.
#include "frontend/syntax/numbers.h"

#include <algorithm>
#include <charconv>

#include "support/unicode.h"

namespace marsc::frontend {
namespace {

// Removes any sign, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool has_radix(std::string_view text, char letter) {
  return text.size() >= 2 && text[0] == '0' && to_lower(text[1]) == letter;
}

std::optional<uint32_t> parse_digits(std::string_view digits, int base) {
  uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value, base);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

}  // namespace

std::optional<int32_t> decode_integer(std::string_view text) {
  const bool negative = take_sign(text);
  const auto magnitude = has_radix(text, 'x') ? parse_digits(text.substr(2), 16)
                                              : parse_digits(text, text.starts_with('0') ? 8 : 10);
  if (!magnitude || *magnitude > (negative ? 0x80000000 : 0x7fffffff)) return std::nullopt;
  return negative ? -*magnitude : *magnitude;
}

std::optional<int32_t> parse_integer(std::string_view text) {
  if (const auto value = decode_integer(text)) return value;
  if (text.size() == 10 && has_radix(text, 'x')) return parse_digits(text.substr(2), 16);
  if (!std::ranges::all_of(text, is_digit)) return std::nullopt;
  uint32_t value = 0;
  for (const char digit : text) value = value * 10 + (digit - '0');
  return value;
}

std::optional<int32_t> parse_binary(std::string_view text) {
  const bool negative = take_sign(text);
  const auto magnitude = has_radix(text, 'b') ? parse_digits(text.substr(2), 2) : std::nullopt;
  if (!magnitude) return std::nullopt;
  return negative ? -*magnitude : *magnitude;
}

}  // namespace marsc::frontend
