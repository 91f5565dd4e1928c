// Decodes UTF-8 exactly as Java does, since a malformed byte in a string ends up in guest memory.
#include "support/unicode.h"

#include <algorithm>
#include <span>

namespace marsc {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

#include "support/unicode_tables.inc"

bool holds(std::span<const Range> ranges, char32_t character) {
  const auto range = std::ranges::lower_bound(ranges, character, {}, &Range::last);
  return range != ranges.end() && range->first <= character;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return replacement_character;

  const int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  // The second byte is what shows a sequence to be overlong or beyond Unicode.
  unsigned char lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  unsigned char highest = lead == 0xf4 ? 0x8f : 0xbf;
  char32_t character = lead & (0x7f >> length);
  for (int i = 1; i < length; ++i, lowest = 0x80, highest = 0xbf) {
    const auto next = static_cast<unsigned char>(text.empty() ? 0 : text.front());
    if (next < lowest || next > highest) return replacement_character;
    character = character << 6 | (next & 0x3f);
    text.remove_prefix(1);
  }
  return character >= 0xd800 && character <= 0xdfff ? replacement_character : character;
}

std::string normalise_source(std::string bytes) {
  const auto is_plain = [](char c) { return is_ascii(c) && c != '\r'; };
  if (std::ranges::all_of(bytes, is_plain)) return bytes;

  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) {
    const size_t plain = std::ranges::find_if_not(rest, is_plain) - rest.begin();
    text += rest.substr(0, plain);
    rest.remove_prefix(plain);
    if (rest.empty()) break;
    const char* start = rest.data();
    const char32_t character = take_character(rest);
    if (character == replacement_character) {
      text += replacement_utf8;
    } else if (character != '\r') {
      text.append(start, rest.data());
    } else if (!rest.starts_with('\n')) {
      text += '\n';
    }
  }
  return text;
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character > 0xffff) units += static_cast<char16_t>(0xd7c0 + (character >> 10));
    units += static_cast<char16_t>(character > 0xffff ? 0xdc00 | (character & 0x3ff) : character);
  }
  return units;
}

std::string to_utf8(char32_t character) {
  const auto tail = [=](int shift) {
    return static_cast<char>(0x80 | (character >> shift & 0x3f));
  };
  if (character < 0x80) return {static_cast<char>(character)};
  if (character < 0x800) return {static_cast<char>(0xc0 | character >> 6), tail(0)};
  if (character < 0x10000) return {static_cast<char>(0xe0 | character >> 12), tail(6), tail(0)};
  return {static_cast<char>(0xf0 | character >> 18), tail(12), tail(6), tail(0)};
}

std::string latin1_to_utf8(std::string_view bytes) {
  std::string text;
  for (const uint8_t byte : bytes) text += to_utf8(byte);
  return text;
}

size_t utf16_size(std::string_view text) {
  size_t size = 0;
  for (const char c : text) size += is_continuation(c) ? 0 : (c & 0xf8) == 0xf0 ? 2 : 1;
  return size;
}

bool is_letter(char32_t character) { return holds(letters, character); }

bool is_letter_or_digit(char32_t character) {
  return is_letter(character) || holds(digits, character);
}

size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text.size();
  size_t width = 0;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (!holds(invisible, character)) width += holds(wide, character) ? 2 : 1;
  }
  return width;
}

}  // namespace marsc
