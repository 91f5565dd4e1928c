#include "backend/cpp/text/comment_text.h"

#include "support/unicode.h"

namespace marsc::backend::cpp {
namespace {

// A compiler or an editor could take these for more than text: controls, line separators and
// changes of direction.
bool is_more_than_text(char32_t character) {
  const auto within = [&](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  return within(0, 0x1f) || within(0x7f, 0x9f) || within(0x200e, 0x200f) ||
         within(0x2028, 0x202e) || within(0x2066, 0x2069);
}

}  // namespace

std::string comment_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char* start = text.data();
    const char32_t character = take_character(text);
    if (is_more_than_text(character)) {
      safe += character == '\t' ? ' ' : '?';
    } else {
      safe += character == replacement_character ? replacement_utf8
                                                 : std::string_view(start, text.data());
    }
  }
  safe.erase(safe.find_last_not_of(' ') + 1);
  // A backslash, or the trigraph for one, would join the next line to the comment.
  if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += " .";
  return safe;
}

}  // namespace marsc::backend::cpp
