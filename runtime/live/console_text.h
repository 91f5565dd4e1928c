// The text that a console shows. Of escape sequences it obeys those that colour text, erase it and
// move the cursor, and drops the rest.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/live/fit.h"

namespace marsc::runtime {

class ConsoleText {
 public:
  struct Style {
    // A colour is `plain`, one of the sixteen that a terminal's theme decides, or `exact` + RGB.
    static constexpr uint32_t plain = 16, exact = 1 << 24;
    uint32_t ink = plain;
    uint32_t paper = plain;
    bool is_bold = false;
    bool is_underlined = false;
    bool is_inverse = false;

    bool operator==(const Style&) const = default;
  };
  struct Cell {
    char32_t glyph = ' ';
    Style style = {};
  };
  using Line = std::vector<Cell>;

  explicit ConsoleText(size_t most_lines) : most_lines_(most_lines) {}

  // The edges for a cursor that is placed.
  void resize(Extent size);
  // UTF-8, which may stop within a character or a sequence.
  void add(std::string_view bytes);
  void keep_last(size_t lines);

  const std::deque<Line>& lines() const { return lines_; }
  bool empty() const { return lines_.size() == 1 && lines_[0].empty(); }
  bool is_grid() const { return is_grid_; }
  size_t width() const { return width_; }
  size_t height() const { return height_; }
  // Whether it has been cleared or written over, so that its text is not simply all that was added.
  bool was_rewritten() const { return was_rewritten_; }
  std::string text() const;

  // Since the last call, lines have gone from the top, and of the rest the first few are the same.
  struct Changes {
    size_t dropped = 0;
    size_t kept = SIZE_MAX;
  };
  Changes take_changes();

 private:
  enum class Reading : uint8_t { Text, Escape, Sequence };

  void add(char32_t character);
  void add_plain(char32_t character);
  void obey(char32_t command);
  void set_style(std::span<const uint32_t> codes);
  void erase_in_line(uint32_t part);
  void erase_in_screen(uint32_t part);
  void move_to(size_t column, size_t row);
  void put(char32_t glyph);
  void start_line();
  Line& line_to_change();

  size_t most_lines_;
  size_t width_ = 1;
  size_t height_ = 1;
  // Until the cursor is placed, lines are as long as they were printed, and are wrapped when drawn.
  bool is_grid_ = false;
  bool was_rewritten_ = false;
  std::deque<Line> lines_ = std::deque<Line>(1);
  size_t row_ = 0;
  size_t column_ = 0;
  Style style_;
  Changes changes_ = {0, 0};

  std::string unfinished_character_;
  Reading reading_ = Reading::Text;
  std::vector<uint32_t> parameters_;
};

std::string text_of(std::span<const ConsoleText::Cell> cells);

}  // namespace marsc::runtime
