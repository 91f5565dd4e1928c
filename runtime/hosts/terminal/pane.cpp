#include "runtime/hosts/terminal/pane.h"

namespace marsc::runtime {

void draw_pane(const ConsoleText& text, Canvas& canvas, int left, int top) {
  const size_t width = text.width(), height = text.height();
  std::deque<std::u16string> rows;
  const auto& lines = text.lines();
  for (auto line = lines.rbegin(); line != lines.rend() && rows.size() < height; ++line) {
    std::u16string glyphs;
    for (const ConsoleText::Cell& cell : *line) {
      glyphs += cell.glyph > 0xffff ? u'?' : static_cast<char16_t>(cell.glyph);
    }
    const size_t last_row = glyphs.empty() || text.is_grid() ? 0 : (glyphs.size() - 1) / width;
    for (size_t row = last_row + 1; row-- > 0 && rows.size() < height;) {
      rows.push_front(glyphs.substr(row * width, width));
    }
  }
  for (const std::u16string& row : rows) canvas.write(left, top++, row);
}

}  // namespace marsc::runtime
