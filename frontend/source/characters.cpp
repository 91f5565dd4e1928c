#include "frontend/source/characters.h"

#include <algorithm>

#include "support/unicode.h"

namespace marsc::frontend {

std::optional<char> unescape(char16_t letter) {
  switch (letter) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    case 'b': return '\b';
    case 'f': return '\f';
    case '0': return '\0';
    case '\\':
    case '\'':
    case '"': return letter;
    default: return std::nullopt;
  }
}

std::optional<int32_t> character_value(std::string_view text) {
  if (text.size() < 3 || text.front() != '\'' || text.back() != '\'') return std::nullopt;
  const std::u16string inside = to_utf16(text.substr(1, text.size() - 2));
  if (inside[0] != '\\') {
    if (inside.size() == 1 && inside[0] != '\'') return inside[0];
  } else if (inside.size() == 2) {
    return unescape(inside[1]);
  } else if (inside.size() == 4 && inside[1] <= '3') {
    const auto is_octal = [](char16_t c) { return c >= '0' && c <= '7'; };
    if (std::all_of(inside.begin() + 1, inside.end(), is_octal)) {
      return (inside[1] - '0') * 64 + (inside[2] - '0') * 8 + (inside[3] - '0');
    }
  }
  return std::nullopt;
}

std::string mars_spelling(std::string_view token_text) {
  const auto value = character_value(token_text);
  return value ? std::to_string(*value) : std::string(token_text);
}

}  // namespace marsc::frontend
