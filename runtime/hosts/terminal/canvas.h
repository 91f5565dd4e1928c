// A terminal's cells, and the escape sequences that put them on it. A cell holds two pixels, one
// above the other, as the two colours of a half block.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/live/fit.h"

namespace marsc::runtime {

enum class Palette : uint8_t { TrueColour, Xterm256 };

Palette announced_palette();  // by the environment

class Canvas {
 public:
  explicit Canvas(Extent cells = {}, Palette palette = Palette::TrueColour)
      : size_(cells), palette_(palette), cells_(cells.width * cells.height) {}

  // At the top left. Units that share a pixel are averaged, so that thin things stay visible.
  void draw(const Picture& picture, Extent pixels);
  // What does not fit is cut off.
  void write(int column, int row, std::u16string_view text);

  // Turns a terminal that shows `before` into one that shows this.
  std::string changes_from(const Canvas& before) const;
  // The same cells as ordinary lines, to stay in the terminal's history.
  std::string as_lines() const;

 private:
  static constexpr uint32_t plain = 0xffffffff;  // the terminal's own colour

  // Its colours are 0xRRGGBB, or numbers in the palette.
  struct Cell {
    char16_t glyph = u' ';
    uint32_t ink = plain;
    uint32_t paper = plain;

    bool operator==(const Cell&) const = default;
  };
  void append(std::string& out, const Cell& cell, Cell& pen) const;

  Extent size_;
  Palette palette_;
  std::vector<Cell> cells_;
};

}  // namespace marsc::runtime
