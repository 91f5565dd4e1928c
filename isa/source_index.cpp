#include "isa/source_index.h"

#include <algorithm>

#include "support/unicode.h"

namespace marsc::isa {
namespace {

std::string_view text_of(std::span<const SourceWord> words) {
  if (words.empty()) return {};
  return {words.front().text.data(), words.back().text.data() + words.back().text.size()};
}

}  // namespace

SplitLine SourceIndex::line(SourceLine source) const {
  std::span<const SourceWord> words = words_on(source);
  std::string_view comment;
  if (!words.empty() && words.back().kind == SourceWord::Kind::Comment) {
    comment = words.back().text.substr(1);
    words = words.first(words.size() - 1);
  }
  const size_t label = starts_with_label(words) ? 2 : 0;
  return {text_of(words.first(label)), text_of(words.subspan(label)), comment,
          words.subspan(label)};
}

uint32_t SourceIndex::line_count(uint32_t file) const {
  return file < files.size() && !files[file].words.empty() ? files[file].words.back().source.line
                                                           : 0;
}

uint32_t SourceIndex::column_of(const SourceWord& word) const {
  const std::string_view before(files[word.source.file].text.data(), word.text.data());
  return 1 + utf16_size(before.substr(before.rfind('\n') + 1));
}

const SourceWord* SourceIndex::word_at(SourceLine source, uint32_t column) const {
  const std::span<const SourceWord> words = words_on(source);
  const auto word = std::ranges::partition_point(words, [&](const SourceWord& earlier) {
    return column_of(earlier) + utf16_size(earlier.text) <= column;
  });
  return word != words.end() && column_of(*word) <= column ? &*word : nullptr;
}

std::span<const SourceWord> SourceIndex::words_on(SourceLine source) const {
  if (source.file >= files.size()) return {};
  return std::ranges::equal_range(files[source.file].words, source.line, {},
                                  [](const SourceWord& word) { return word.source.line; });
}

const SourceIndex& index_of(const Program& program) {
  static const SourceIndex empty;
  return program.index ? *program.index : empty;
}

}  // namespace marsc::isa
