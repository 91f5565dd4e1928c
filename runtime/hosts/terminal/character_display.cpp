#include "runtime/hosts/terminal/character_display.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace marsc::runtime {
namespace {

constexpr std::string_view clear_display = "\f", set_cursor = "\a";
constexpr std::string_view erase_all = "\x1b[2J\x1b[H";

// Like MARS, a terminal takes a place beyond its edge to mean the edge.
std::string move_to(uint32_t column, uint32_t row) {
  return fmt::format("\x1b[{};{}H", row + 1, column + 1);
}

}  // namespace

std::string CharacterDisplay::show(uint32_t word, std::string_view text) {
  if (text == clear_display) {
    row_ = lowest_row_ = 0;
    return std::string(erase_all);
  }
  if (text != set_cursor) return std::string(text);
  row_ = word >> 8 & 0xfff;
  // The first move turns the display from a stream of text into a blank grid.
  const bool is_first = !std::exchange(has_moved_cursor_, true);
  return std::string(is_first ? erase_all : "") + move_to(word >> 20, row_);
}

void CharacterDisplay::follow(std::string_view text) {
  if (!has_moved_cursor_) return;
  row_ += std::ranges::count(text, '\n');
  lowest_row_ = std::max(lowest_row_, row_);
}

std::string CharacterDisplay::leave() const {
  if (!has_moved_cursor_) return {};
  return (lowest_row_ > row_ ? move_to(0, lowest_row_) : "") + "\n";
}

}  // namespace marsc::runtime
