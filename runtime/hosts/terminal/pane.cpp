#include "runtime/hosts/terminal/pane.h"

#include <algorithm>

#include "runtime/hosts/terminal/keys.h"
#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr size_t most_lines = 500, longest_line = 4000, tab_width = 8;

// A row or a column, which a terminal counts from 1, and the separator after it.
size_t take_place(std::u16string_view& parameters) {
  size_t number = 0;
  for (; !parameters.empty() && parameters[0] >= '0' && parameters[0] <= '9';
       parameters.remove_prefix(1)) {
    number = std::min(10 * number + (parameters[0] - '0'), longest_line);
  }
  if (!parameters.empty()) parameters.remove_prefix(1);
  return std::max<size_t>(number, 1) - 1;
}

}  // namespace

void Pane::resize(Extent size) {
  width_ = std::max(size.width, 1);
  height_ = std::max(size.height, 1);
}

void Pane::add(std::u16string_view text) {
  while (!text.empty()) {
    const size_t length = escape_sequence_length(text);
    length != 0 ? obey(text.substr(0, length)) : add(text[0]);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
}

void Pane::obey(std::u16string_view sequence) {
  if (sequence == u"\x1b[2J") clear();
  if (!sequence.starts_with(u"\x1b[") || !sequence.ends_with('H')) return;
  std::u16string_view parameters = sequence.substr(2);
  if (parameters == u"H" && empty() && !is_grid_) return;
  const size_t row = take_place(parameters);
  move_to(take_place(parameters), row);
}

void Pane::clear() {
  lines_.assign(1, {});
  row_ = column_ = 0;
  was_rewritten_ = true;
}

void Pane::move_to(size_t column, size_t row) {
  is_grid_ = was_rewritten_ = true;
  keep_last(height_);
  column_ = std::min(column, width_ - 1);
  row_ = std::min(row, height_ - 1);
  lines_.resize(std::max(lines_.size(), row_ + 1));
}

void Pane::add(char16_t unit) {
  if (unit == '\n') {
    start_line();
  } else if (unit == '\t') {
    for (size_t left = tab_width - column_ % tab_width; left > 0; --left) put(' ');
  } else if (unit == '\b' && column_ > 0) {
    --column_;
  } else if (unit >= ' ' && (unit < 0x7f || unit >= 0xa0)) {
    put(unit >= 0xd800 && unit <= 0xdfff ? u'?' : unit);
  }
}

void Pane::put(char16_t glyph) {
  if (column_ >= (is_grid_ ? width_ : longest_line)) start_line();
  std::u16string& line = lines_[row_];
  line.resize(std::max(line.size(), column_ + 1), ' ');
  line[column_++] = glyph;
}

void Pane::start_line() {
  column_ = 0;
  if (++row_ == lines_.size()) lines_.emplace_back();
  keep_last(is_grid_ ? height_ : most_lines);
}

void Pane::keep_last(size_t lines) {
  for (; lines_.size() > lines; lines_.pop_front()) row_ -= row_ > 0 ? 1 : 0;
}

void Pane::draw(Canvas& canvas, int left, int top) const {
  std::deque<std::u16string_view> rows;
  for (auto line = lines_.rbegin(); line != lines_.rend() && rows.size() < height_; ++line) {
    const size_t last_row = line->empty() || is_grid_ ? 0 : (line->size() - 1) / width_;
    for (size_t row = last_row + 1; row-- > 0 && rows.size() < height_;) {
      rows.push_front(std::u16string_view(*line).substr(row * width_, width_));
    }
  }
  for (const std::u16string_view row : rows) canvas.write(left, top++, row);
}

std::string Pane::text() const {
  std::string text;
  for (const std::u16string& line : lines_) {
    if (&line != &lines_.front()) text += '\n';
    for (const char16_t glyph : line) text += to_utf8(glyph);
  }
  return text;
}

}  // namespace marsc::runtime
