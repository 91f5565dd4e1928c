// Parses and prints display settings.
#include "isa/display.h"

#include <fmt/core.h>

#include <charconv>

namespace marsc::isa {
namespace {

constexpr uint32_t largest_side = 4096;

// Takes a number and the separator after it off the front of `text`.
bool take(std::string_view& text, uint32_t& value, std::string_view separator, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  text.remove_prefix(end - text.data());
  if (error != std::errc() || !text.starts_with(separator)) return false;
  text.remove_prefix(separator.size());
  return true;
}

}  // namespace

bool Display::is_valid() const {
  return unit_width > 0 && unit_height > 0 && unit_width <= width && unit_height <= height &&
         width <= largest_side && height <= largest_side && base % 4 == 0;
}

std::optional<Display> parse_display(std::string_view text) {
  Display display;
  if (!take(text, display.unit_width, "x") || !take(text, display.unit_height, ":") ||
      !take(text, display.width, "x") || !take(text, display.height, "@")) {
    return std::nullopt;
  }
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  if (!take(text, display.base, "", hex ? 16 : 10) || !text.empty() || !display.is_valid()) {
    return std::nullopt;
  }
  return display;
}

std::string to_string(const Display& display) {
  return fmt::format("{}x{}:{}x{}@{:#010x}", display.unit_width, display.unit_height, display.width,
                     display.height, display.base);
}

}  // namespace marsc::isa
