#include "runtime/live/fit.h"

#include <algorithm>
#include <numeric>

namespace marsc::runtime {

Extent fit(const Picture& picture, Extent room) {
  const uint32_t common = std::gcd(picture.unit_width, picture.unit_height);
  const auto width = static_cast<int>(picture.width() / common);
  const auto height = static_cast<int>(picture.height() / common);
  if (const int scale = std::min(room.width / width, room.height / height); scale >= 1) {
    return {width * scale, height * scale};
  }
  if (room.width * height < room.height * width) {
    return {room.width, std::max(1, height * room.width / width)};
  }
  return {std::max(1, width * room.height / height), room.height};
}

}  // namespace marsc::runtime
