#include "runtime/live/console_text.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

using Style = ConsoleText::Style;

constexpr size_t longest_line = 4000, tab_width = 8, most_parameters = 32;
constexpr char32_t escape = 27;

// How many bytes at the end begin a character and do not finish it.
size_t unfinished_bytes(std::string_view text) {
  for (size_t count = 1; count <= std::min<size_t>(3, text.size()); ++count) {
    const char byte = text[text.size() - count];
    if (is_continuation(byte)) continue;
    return std::cmp_greater(std::countl_one(static_cast<uint8_t>(byte)), count) ? count : 0;
  }
  return 0;
}

uint32_t exact_colour(uint32_t red, uint32_t green, uint32_t blue) {
  return Style::exact | (red & 0xff) << 16 | (green & 0xff) << 8 | (blue & 0xff);
}

// xterm's 256 are the theme's sixteen, a cube of six levels, and greys.
uint32_t numbered_colour(uint32_t number) {
  if (number < 16) return number;
  if (number >= 232) return Style::exact | (8 + 10 * (number - 232)) * 0x010101;
  const auto level = [&](uint32_t place) {
    const uint32_t step = (number - 16) / place % 6;
    return step == 0 ? 0 : 55 + 40 * step;
  };
  return exact_colour(level(36), level(6), level(1));
}

// What follows the code 38 or 48.
uint32_t take_colour(std::span<const uint32_t>& codes) {
  const std::span<const uint32_t> given = codes;
  const size_t length = !given.empty() && given[0] == 5 ? 2 : 4;
  codes = given.subspan(std::min(length, given.size()));
  if (given.size() < length) return Style::plain;
  return length == 2 ? numbered_colour(given[1] & 0xff)
                     : exact_colour(given[1], given[2], given[3]);
}

}  // namespace

void ConsoleText::resize(Extent size) {
  width_ = std::max(size.width, 1);
  height_ = std::max(size.height, 1);
}

void ConsoleText::add(std::string_view bytes) {
  const std::string text = std::exchange(unfinished_character_, {}).append(bytes);
  std::string_view whole(text.data(), text.size() - unfinished_bytes(text));
  unfinished_character_ = text.substr(whole.size());
  while (!whole.empty()) add(take_character(whole));
}

void ConsoleText::add(char32_t character) {
  if (character == escape) {
    reading_ = Reading::Escape;
  } else if (reading_ == Reading::Escape && character == '[') {
    reading_ = Reading::Sequence;
    parameters_.assign(1, 0);
  } else if (reading_ != Reading::Sequence || character < ' ' || character > '~') {
    reading_ = Reading::Text;
    add_plain(character);
  } else if (character >= '@') {
    reading_ = Reading::Text;
    obey(character);
  } else if (character >= '0' && character <= '9') {
    parameters_.back() = std::min<size_t>(10 * parameters_.back() + character - '0', longest_line);
  } else if (character == ';' && parameters_.size() < most_parameters) {
    parameters_.push_back(0);
  }
}

void ConsoleText::add_plain(char32_t character) {
  if (character == '\n') {
    start_line();
  } else if (character == '\r') {
    column_ = 0;
  } else if (character == '\t') {
    for (size_t left = tab_width - column_ % tab_width; left > 0; --left) put(' ');
  } else if (character == '\b' && column_ > 0) {
    --column_;
  } else if (character >= ' ' && (character < 0x7f || character >= 0xa0)) {
    put(character);
  }
}

void ConsoleText::obey(char32_t command) {
  // A terminal counts rows and columns from 1, and takes 0 to mean that too.
  const auto count = [&](size_t i) {
    return i < parameters_.size() ? std::max<size_t>(parameters_[i], 1) : 1;
  };
  const bool is_home = parameters_.size() == 1 && parameters_[0] == 0;
  switch (command) {
    case 'A': row_ -= std::min(row_, count(0)); break;
    case 'B': row_ = std::min(row_ + count(0), std::max(lines_.size(), height_) - 1); break;
    case 'C': column_ = std::min(column_ + count(0), std::max(column_, width_ - 1)); break;
    case 'D': column_ -= std::min(column_, count(0)); break;
    case 'G': column_ = std::min(count(0), width_) - 1; break;
    case 'H':
    case 'f':
      if (!is_home || !empty() || is_grid_) move_to(count(1) - 1, count(0) - 1);
      break;
    case 'J': erase_in_screen(parameters_[0]); break;
    case 'K': erase_in_line(parameters_[0]); break;
    case 'm': set_style(parameters_); break;
    default: break;
  }
  while (lines_.size() <= row_) {
    changes_.kept = std::min(changes_.kept, lines_.size());
    lines_.emplace_back();
  }
}

void ConsoleText::set_style(std::span<const uint32_t> codes) {
  while (!codes.empty()) {
    const uint32_t code = codes.front();
    codes = codes.subspan(1);
    const uint32_t tens = code / 10, digit = code % 10;
    uint32_t& colour = tens == 3 || tens == 9 ? style_.ink : style_.paper;
    if (code == 0) style_ = {};
    if (code == 1 || code == 22) style_.is_bold = code == 1;
    if (code == 4 || code == 24) style_.is_underlined = code == 4;
    if (code == 7 || code == 27) style_.is_inverse = code == 7;
    if ((tens == 9 || tens == 10) && digit < 8) colour = 8 + digit;
    if (tens == 3 || tens == 4) {
      colour = digit < 8 ? digit : digit == 8 ? take_colour(codes) : Style::plain;
    }
  }
}

// Part 0 is from the cursor on, 1 is up to it, and 2 is all.
void ConsoleText::erase_in_line(uint32_t part) {
  Line& line = line_to_change();
  if (part == 1) {
    std::fill_n(line.begin(), std::min(column_ + 1, line.size()), Cell());
  } else {
    line.resize(part == 0 ? std::min(column_, line.size()) : 0);
  }
}

void ConsoleText::erase_in_screen(uint32_t part) {
  if (part != 0 && part != 2) return;
  if (part == 2) row_ = column_ = 0;
  lines_.resize(row_ + 1);
  erase_in_line(0);
  was_rewritten_ = true;
}

void ConsoleText::move_to(size_t column, size_t row) {
  is_grid_ = was_rewritten_ = true;
  keep_last(height_);
  column_ = std::min(column, width_ - 1);
  row_ = std::min(row, height_ - 1);
}

void ConsoleText::put(char32_t glyph) {
  if (column_ >= (is_grid_ ? width_ : longest_line)) start_line();
  Line& line = line_to_change();
  if (line.size() <= column_) line.resize(column_ + 1);
  line[column_++] = {glyph, style_};
}

void ConsoleText::start_line() {
  column_ = 0;
  if (++row_ == lines_.size()) lines_.emplace_back();
  changes_.kept = std::min(changes_.kept, row_);
  keep_last(is_grid_ ? height_ : most_lines_);
}

void ConsoleText::keep_last(size_t lines) {
  for (; lines_.size() > lines; lines_.pop_front()) {
    row_ -= row_ > 0 ? 1 : 0;
    changes_.kept = std::max<size_t>(std::min(changes_.kept, lines_.size()), 1) - 1;
    ++changes_.dropped;
  }
}

ConsoleText::Line& ConsoleText::line_to_change() {
  changes_.kept = std::min(changes_.kept, row_);
  return lines_[row_];
}

ConsoleText::Changes ConsoleText::take_changes() {
  changes_.kept = std::min(changes_.kept, lines_.size());
  return std::exchange(changes_, {});
}

std::string ConsoleText::text() const {
  std::string text;
  for (const Line& line : lines_) {
    if (&line != &lines_.front()) text += '\n';
    text += text_of(line);
  }
  return text;
}

std::string text_of(std::span<const ConsoleText::Cell> cells) {
  std::string text;
  for (const ConsoleText::Cell& cell : cells) text += to_utf8(cell.glyph);
  return text;
}

}  // namespace marsc::runtime
