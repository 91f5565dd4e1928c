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

void Sources::note_edit(Line& line, size_t start, size_t old_size, size_t new_size) {
  edits_.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(old_size),
                    static_cast<uint32_t>(new_size), line.latest_edit});
  line.latest_edit = edits_.size();
}

// An end that lies within what an edit put in moves out to that end of what it replaced.
std::string_view Sources::as_written(const Line& line, std::string_view span) const {
  size_t begin = span.data() - line.text.data();
  size_t end = begin + span.size();
  for (uint32_t number = line.latest_edit; number != 0; number = edits_[number - 1].earlier) {
    const Edit& edit = edits_[number - 1];
    const auto undo = [&](size_t place, size_t if_within) {
      if (place <= edit.start) return place;
      return place < edit.start + edit.new_size ? if_within : place + edit.old_size - edit.new_size;
    };
    begin = undo(begin, edit.start);
    end = undo(end, edit.start + edit.old_size);
  }
  return line.written.substr(begin, end - begin);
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
