#include "runtime/live/png.h"

#include <new>
#include <vector>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace marsc::runtime {

std::string encode_png(const Picture& picture) {
  std::vector<uint8_t> rgb;
  for (uint32_t y = 0; y < picture.height(); ++y) {
    for (uint32_t x = 0; x < picture.width(); ++x) {
      for (const int shift : {16, 8, 0}) rgb.push_back(picture.pixel(x, y) >> shift);
    }
  }
  std::string png;
  const auto append = [](void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<char*>(bytes), size);
  };
  const int width = static_cast<int>(picture.width()), height = static_cast<int>(picture.height());
  if (stbi_write_png_to_func(append, &png, width, height, 3, rgb.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  return png;
}

}  // namespace marsc::runtime
