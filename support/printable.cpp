#include "support/printable.h"

#include <fmt/core.h>

#include "support/unicode.h"

namespace marsc {
namespace {

bool controls_terminal(char32_t c) {
  const bool reorders_text = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || reorders_text;
}

template <typename Spell>
std::string with_controls_spelt(std::string_view text, Spell spell) {
  std::string shown;
  while (!text.empty()) {
    const char* start = text.data();
    const char32_t character = take_character(text);
    if (character == replacement_character) {
      shown += replacement_utf8;
    } else if (controls_terminal(character)) {
      shown += spell(character);
    } else {
      shown.append(start, text.data());
    }
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  return with_controls_spelt(text, [&](char32_t control) {
    const auto byte = static_cast<char>(control);
    return control < 0x80 && kept.find(byte) != kept.npos
               ? std::string(1, byte)
               : fmt::format("<U+{:04X}>", static_cast<uint32_t>(control));
  });
}

std::string printable_line(std::string_view text) {
  return with_controls_spelt(
      text, [](char32_t control) { return control == '\t' ? " " : replacement_utf8; });
}

}  // namespace marsc
