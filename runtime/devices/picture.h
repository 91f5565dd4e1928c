// What the Bitmap Display shows at one moment.
#pragma once

#include <cstdint>
#include <vector>

namespace marsc::runtime {

struct Picture {
  uint32_t columns = 0;
  uint32_t rows = 0;
  uint32_t unit_width = 1;  // in pixels
  uint32_t unit_height = 1;
  std::vector<uint32_t> colours = {};  // 0xRRGGBB, row by row

  uint32_t width() const { return columns * unit_width; }
  uint32_t height() const { return rows * unit_height; }
  uint32_t pixel(uint32_t x, uint32_t y) const {
    return colours[y / unit_height * columns + x / unit_width];
  }
};

}  // namespace marsc::runtime
