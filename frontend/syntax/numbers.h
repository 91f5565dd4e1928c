// Numbers as MARS spells them, in source and on its command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace marsc::frontend {

// Java's Integer.decode: a sign, then decimal, hexadecimal or octal, within signed 32 bits.
std::optional<int32_t> decode_integer(std::string_view text);

// MARS's Binary.stringToInt: the same, or else exactly eight hexadecimal digits, or else any
// unsigned digits as decimal modulo 2^32.
std::optional<int32_t> parse_integer(std::string_view text);

// As in 0b101, which MARS lacks.
std::optional<int32_t> parse_binary(std::string_view text);

}  // namespace marsc::frontend
