#include "runtime/hosts/terminal/keys.h"

#include <algorithm>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

// How many units the escape sequence at the front of `text` takes, if one begins there.
size_t escape_sequence_length(std::u16string_view text) {
  if (text.starts_with(u"\x1bO") && text.size() >= 3) return 3;
  if (!text.starts_with(u"\x1b[")) return 0;
  size_t length = 2;
  while (length < text.size() && (text[length] < '@' || text[length] > '~')) ++length;
  return std::min(length + 1, text.size());
}

}  // namespace

std::vector<Event> decode_keys(std::string_view bytes) {
  std::vector<Event> events;
  const std::u16string units = to_utf16(bytes);
  for (std::u16string_view rest = units; !rest.empty();) {
    // Arrows and function keys type no character in MARS.
    if (const size_t length = escape_sequence_length(rest); length != 0) {
      rest.remove_prefix(length);
      continue;
    }
    const char16_t key = rest[0] == '\r' ? u'\n' : rest[0] == 0x7f ? u'\b' : rest[0];
    rest.remove_prefix(1);
    events.push_back({Event::Kind::Key, key});
  }
  return events;
}

}  // namespace marsc::runtime
