// The console text that the terminal screen shows beside the picture. Of escape sequences it obeys
// those that clear it and place the cursor, and drops the rest.
#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "runtime/hosts/terminal/canvas.h"

namespace marsc::runtime {

class Pane {
 public:
  void resize(Extent size);
  void add(std::u16string_view text);

  bool empty() const { return lines_.size() == 1 && lines_[0].empty(); }
  void draw(Canvas& canvas, int left, int top) const;

  // Whether it has been cleared or written over, so that its text is not simply all that was added.
  bool was_rewritten() const { return was_rewritten_; }
  std::string text() const;

 private:
  void obey(std::u16string_view sequence);
  void clear();
  void move_to(size_t column, size_t row);
  void add(char16_t unit);
  void put(char16_t glyph);
  void start_line();
  void keep_last(size_t lines);

  size_t width_ = 1;
  size_t height_ = 1;
  // Until the cursor is placed, lines are as long as they were printed, and are wrapped when drawn.
  bool is_grid_ = false;
  bool was_rewritten_ = false;
  std::deque<std::u16string> lines_ = {{}};
  size_t row_ = 0;
  size_t column_ = 0;
};

}  // namespace marsc::runtime
