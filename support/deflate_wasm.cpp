// Debian has no zlib for WebAssembly, so there the same comes from libraries that are only headers.
#include <boost/crc.hpp>
#include <memory>
#include <new>

#include "support/deflate.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace marsc {

std::string deflated(std::string_view bytes) {
  constexpr int quality = 16;
  int size = 0;
  auto* const input = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  const std::unique_ptr<unsigned char, void (*)(void*)> stream(
      stbi_zlib_compress(input, std::ssize(bytes), &size, quality), free);
  if (!stream) throw std::bad_alloc();
  return {stream.get(), stream.get() + size};
}

std::optional<std::string> inflated(std::string_view stream, size_t size) {
  std::string bytes(size, '\0');
  const int found =
      stbi_zlib_decode_buffer(bytes.data(), std::ssize(bytes), stream.data(), std::ssize(stream));
  return found == std::ssize(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

uint32_t crc32_of(std::span<const std::byte> bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

}  // namespace marsc
