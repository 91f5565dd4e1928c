// Storage for source text.
#include "frontend/source/sources.h"

#include <fmt/core.h>

#include <algorithm>

namespace marsc::frontend {

uint32_t Sources::add_file(std::string path, std::string text, isa::SourceLine included_at) {
  files_.push_back({std::move(path), std::move(text), included_at});
  return files_.size() - 1;
}

std::string Sources::place(isa::SourceLine source) const {
  return fmt::format("{}:{}", files_[source.file].path, source.line);
}

Line Sources::line_at(isa::SourceLine source) const {
  std::string_view rest = files_[source.file].text;
  for (uint32_t line = 1; line < source.line; ++line) take_line(rest);
  const std::string_view text = take_line(rest);
  return {text, text, source};
}

std::string_view Sources::keep(std::string_view text) {
  auto* copy = static_cast<char*>(generated_.allocate(text.size() + 1, 1));
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

std::vector<isa::SourceFile> Sources::take_files() {
  return {std::make_move_iterator(files_.begin()), std::make_move_iterator(files_.end())};
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace marsc::frontend
