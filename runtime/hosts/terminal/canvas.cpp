#include "runtime/hosts/terminal/canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr char16_t upper_half_block = u'\u2580';

uint32_t average_colour(const Picture& picture, Extent pixels, uint32_t x, uint32_t y) {
  const uint32_t left = x * picture.columns / pixels.width;
  const uint32_t top = y * picture.rows / pixels.height;
  const uint32_t right = std::max(left + 1, (x + 1) * picture.columns / pixels.width);
  const uint32_t bottom = std::max(top + 1, (y + 1) * picture.rows / pixels.height);
  uint32_t red = 0, green = 0, blue = 0;
  for (uint32_t row = top; row < bottom; ++row) {
    for (uint32_t column = left; column < right; ++column) {
      const uint32_t colour = picture.colours[row * picture.columns + column];
      red += colour >> 16;
      green += colour >> 8 & 0xff;
      blue += colour & 0xff;
    }
  }
  const uint32_t count = (right - left) * (bottom - top);
  return red / count << 16 | green / count << 8 | blue / count;
}

// Of xterm's 256 colours, the first 16 are the user's own. Then come a cube and a ramp of greys.
uint32_t nearest_of_256(uint32_t colour) {
  constexpr std::array<int, 6> levels = {0, 95, 135, 175, 215, 255};
  constexpr int first_of_cube = 16, first_grey = 232, greys = 24, darkest = 8, grey_step = 10;
  const std::array<int, 3> channels = {static_cast<int>(colour >> 16 & 0xff),
                                       static_cast<int>(colour >> 8 & 0xff),
                                       static_cast<int>(colour & 0xff)};
  const int mean = (channels[0] + channels[1] + channels[2]) / 3;
  const int grey = std::clamp((mean - darkest + grey_step / 2) / grey_step, 0, greys - 1);
  int cube = 0, cube_error = 0, grey_error = 0;
  for (const int channel : channels) {
    const auto error = [channel](int level) { return (level - channel) * (level - channel); };
    const auto level = std::ranges::min_element(levels, {}, error);
    cube = cube * std::ssize(levels) + (level - levels.begin());
    cube_error += error(*level);
    grey_error += error(darkest + grey * grey_step);
  }
  return cube_error <= grey_error ? first_of_cube + cube : first_grey + grey;
}

}  // namespace

void Canvas::draw(const Picture& picture, Extent pixels) {
  const auto colour_at = [&](int x, int y) {
    const uint32_t colour = average_colour(picture, pixels, x, y);
    return palette_ == Palette::TrueColour ? colour : nearest_of_256(colour);
  };
  for (int y = 0; y < std::min(pixels.height, 2 * size_.height); y += 2) {
    for (int x = 0; x < std::min(pixels.width, size_.width); ++x) {
      const uint32_t upper = colour_at(x, y);
      const uint32_t lower = y + 1 < pixels.height ? colour_at(x, y + 1) : plain;
      // A space is shorter, and leaves no seam where a font's block falls short of its cell.
      cells_[y / 2 * size_.width + x] =
          upper == lower ? Cell{u' ', plain, lower} : Cell{upper_half_block, upper, lower};
    }
  }
}

void Canvas::write(int column, int row, std::u16string_view text) {
  if (row < 0 || row >= size_.height) return;
  for (const char16_t glyph : text.substr(0, std::max(0, size_.width - column))) {
    cells_[row * size_.width + column++] = {glyph, plain, plain};
  }
}

// `pen` holds the colours that the terminal is set to.
void Canvas::append(std::string& out, const Cell& cell, Cell& pen) const {
  const auto set = [&](int layer, uint32_t& current, uint32_t colour) {
    if (std::exchange(current, colour) == colour) return;
    if (colour == plain) {
      out += fmt::format("\x1b[{}9m", layer);
    } else if (palette_ == Palette::Xterm256) {
      out += fmt::format("\x1b[{}8;5;{}m", layer, colour);
    } else {
      out += fmt::format("\x1b[{}8;2;{};{};{}m", layer, colour >> 16, colour >> 8 & 0xff,
                         colour & 0xff);
    }
  };
  if (cell.glyph != u' ') set(3, pen.ink, cell.ink);
  set(4, pen.paper, cell.paper);
  out += to_utf8(cell.glyph);
}

std::string Canvas::changes_from(const Canvas& before) const {
  const bool afresh = before.size_ != size_;
  std::string out = afresh ? "\x1b[0m\x1b[2J" : "";
  Cell pen;
  for (int row = 0; row < size_.height; ++row) {
    for (int column = 0, cursor = -1; column < size_.width; ++column) {
      const size_t index = row * size_.width + column;
      if (cells_[index] == (afresh ? Cell() : before.cells_[index])) continue;
      if (cursor != column) out += fmt::format("\x1b[{};{}H", row + 1, column + 1);
      append(out, cells_[index], pen);
      cursor = column + 1;
    }
  }
  // Terminals that know mode 2026 show what lies between these at once.
  return out.empty() ? out : "\x1b[?2026h" + out + "\x1b[0m\x1b[?2026l";
}

std::string Canvas::as_lines() const {
  std::string out;
  for (int row = 0; row < size_.height; ++row) {
    Cell pen;
    for (int column = 0; column < size_.width; ++column) {
      append(out, cells_[row * size_.width + column], pen);
    }
    out += "\x1b[0m\n";
  }
  return out;
}

}  // namespace marsc::runtime
