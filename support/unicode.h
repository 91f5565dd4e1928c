// Text as Java sees it, which decides the bytes of a string and what may be in a name.
#pragma once

#include <string>
#include <string_view>

namespace marsc {

inline constexpr char32_t replacement_character = 0xfffd;
inline constexpr std::string_view replacement_utf8 = "\xef\xbf\xbd";
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_ascii_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_continuation(char c) { return (c & 0xc0) == 0x80; }

std::string lower_case(std::string_view text);

// Removes the first character of `text`, which is not empty. Malformed UTF-8 gives as many
// replacement characters as Java's decoder does.
char32_t take_character(std::string_view& text);

// Valid UTF-8 with LF line ends.
std::string normalise_source(std::string bytes);

std::u16string to_utf16(std::string_view text);
std::string to_utf8(char32_t character);
// MARS reads each byte of a guest's string as one character.
std::string latin1_to_utf8(std::string_view bytes);
size_t utf16_size(std::string_view text);  // of valid UTF-8

// As in Java's Character, for one UTF-16 unit.
bool is_letter(char32_t character);
bool is_letter_or_digit(char32_t character);

size_t display_width(std::string_view text);  // in a terminal's columns

}  // namespace marsc
