// zlib's stream format and checksum.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace marsc {

std::string deflated(std::string_view bytes);
// Nothing unless the stream is sound and holds exactly `size` bytes.
std::optional<std::string> inflated(std::string_view stream, size_t size);

uint32_t crc32_of(std::span<const std::byte> bytes);

}  // namespace marsc
