#include "support/deflate.h"

#include <zlib.h>

#include <new>

namespace marsc {

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string stream(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(stream.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  stream.resize(size);
  return stream;
}

std::optional<std::string> inflated(std::string_view stream, size_t size) {
  std::string bytes(size, '\0');
  uLongf found = size;
  const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &found,
                                reinterpret_cast<const Bytef*>(stream.data()), stream.size());
  return result == Z_OK && found == size ? std::optional(std::move(bytes)) : std::nullopt;
}

uint32_t crc32_of(std::span<const std::byte> bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace marsc
