#include "runtime/hosts/terminal_keys.h"

#include <algorithm>
#include <utility>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

// A terminal does not say that a key is being held, but no finger keeps up this rate.
constexpr auto shortest_repeat = 10ms, longest_repeat = 70ms;
constexpr int repeats_to_be_sure = 3;

}  // namespace

size_t escape_sequence_length(std::u16string_view text) {
  if (text.starts_with(u"\x1bO") && text.size() >= 3) return 3;
  if (!text.starts_with(u"\x1b[")) return 0;
  size_t length = 2;
  while (length < text.size() && (text[length] < '@' || text[length] > '~')) ++length;
  return std::min(length + 1, text.size());
}

std::vector<Event> TerminalKeys::decode(std::string_view bytes,
                                        std::chrono::steady_clock::time_point time) {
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
    const auto gap = time - std::exchange(last_time_, time);
    const bool same = std::exchange(last_key_, key) == key;
    const bool quick = same && gap >= shortest_repeat && gap <= longest_repeat;
    quick_repeats_ = quick ? quick_repeats_ + 1 : 0;
    const bool held = quick_repeats_ >= repeats_to_be_sure;
    events.push_back({held ? Event::Kind::RepeatedKey : Event::Kind::Key, key});
  }
  return events;
}

}  // namespace marsc::runtime
