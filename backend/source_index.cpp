#include "backend/source_index.h"

#include <algorithm>
#include <bit>
#include <cctype>

namespace marsc::backend {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '$' || c >= 0x80;
}

// One past the word, the quoted literal or the single character that starts the text.
size_t token_end(std::string_view text) {
  if (is_name_character(text[0])) {
    return std::ranges::find_if_not(text, is_name_character) - text.begin();
  }
  if (text[0] != '"' && text[0] != '\'') return 1;
  size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

SplitLine split(std::string_view text) {
  size_t hash = 0;
  while (hash < text.size() && text[hash] != '#') hash += token_end(text.substr(hash));
  SplitLine line{.label = {},
                 .code = trimmed(text.substr(0, hash)),
                 .comment = hash < text.size() ? text.substr(hash + 1) : std::string_view()};
  const size_t colon = line.code.empty() ? 0 : token_end(line.code);
  if (line.code.substr(colon).starts_with(':')) {
    line.label = line.code.substr(0, colon + 1);
    line.code = trimmed(line.code.substr(colon + 1));
  }
  return line;
}

// The length of the UTF-8 character that starts the text, or 0 if a compiler or an editor could
// take it for more than text: a control, a line separator, a change of direction, or not UTF-8 at
// all.
size_t harmless_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7f ? 1 : 0;
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & 0x7f >> length;
  for (const unsigned char c : text.substr(1, length - 1)) {
    if (c >> 6 != 2) return 0;
    code = code << 6 | (c & 0x3f);
  }
  constexpr uint32_t lowest[] = {0, 0, 0xa0, 0x800, 0x10000};
  const auto within = [&](uint32_t first, uint32_t last) { return code >= first && code <= last; };
  const bool refused = within(0x200e, 0x200f) || within(0x2028, 0x202e) || within(0x2066, 0x2069) ||
                       within(0xd800, 0xdfff);
  return within(lowest[length], 0x10ffff) && !refused ? length : 0;
}

}  // namespace

std::vector<std::string_view> SplitLine::words() const {
  std::vector<std::string_view> found;
  for (std::string_view rest = code; !rest.empty();) {
    const size_t end = token_end(rest);
    if (is_name_character(rest[0]) || rest[0] == '\'') found.push_back(rest.substr(0, end));
    rest.remove_prefix(end);
  }
  return found;
}

SourceIndex::SourceIndex(const isa::Program& program) {
  for (const isa::SourceFile& file : program.files) {
    std::vector<SplitLine>& lines = lines_.emplace_back();
    for (std::string_view rest = file.text; !rest.empty();) {
      const size_t end = std::min(rest.find('\n'), rest.size() - 1);
      lines.push_back(split(rest.substr(0, rest[end] == '\n' ? end : end + 1)));
      rest.remove_prefix(end + 1);
    }
  }
}

SplitLine SourceIndex::line(isa::SourceLine source) const {
  const bool exists = source.file < lines_.size() && source.line - 1 < lines_[source.file].size();
  return exists ? lines_[source.file][source.line - 1] : SplitLine();
}

std::string comment_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const size_t length = harmless_length(text);
    safe += length != 0 ? text.substr(0, length) : text[0] == '\t' ? " " : "?";
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  safe.erase(safe.find_last_not_of(' ') + 1);
  // A backslash, or the trigraph for one, would join the next line to the comment.
  if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += " .";
  return safe;
}

}  // namespace marsc::backend
