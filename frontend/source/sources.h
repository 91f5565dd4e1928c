// Owns all the text of one assembly, read or generated, so that later stages can pass views of it.
#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <string_view>

#include "isa/program.h"

namespace marsc::frontend {

struct MacroCall;

// One substitution in a line: `old_size` bytes at `start` became `new_size` others.
struct Edit {
  uint32_t start;
  uint32_t old_size;
  uint32_t new_size;
  uint32_t earlier;  // as Line::latest_edit
};

struct Line {
  std::string_view text = {};     // after any substitution
  std::string_view written = {};  // as it stands in the file
  isa::SourceLine source = {};
  const MacroCall* call = nullptr;  // the innermost call that produced it
  bool garbled = false;             // by MARS's way of substituting macro arguments
  uint32_t latest_edit = 0;         // of those from `written` to `text`, numbered from 1
};

struct MacroCall {
  std::string_view macro;
  isa::SourceLine source;
  isa::SourceLine outermost;  // the call outside any macro that led to this one
  const MacroCall* outer;
};

class Sources {
 public:
  // Gives the new file's index.
  uint32_t add_file(std::string path, std::string text, isa::SourceLine included_at);
  const isa::SourceFile& file(uint32_t index) const { return files_[index]; }
  size_t file_count() const { return files_.size(); }

  // As in "main.asm:3".
  std::string place(isa::SourceLine source) const;
  // Searches the file, so it is for diagnostics only.
  Line line_at(isa::SourceLine source) const;

  std::string_view keep(std::string_view text);
  const MacroCall* keep(const MacroCall& call) { return &calls_.emplace_back(call); }

  // `start` counts in the text as the line's earlier edits have left it.
  void note_edit(Line& line, size_t start, size_t old_size, size_t new_size);
  // The part of `line.written` that a part of `line.text` came from.
  std::string_view as_written(const Line& line, std::string_view span) const;

  // Ends the life of every view of a file.
  std::vector<isa::SourceFile> take_files();

 private:
  std::deque<isa::SourceFile> files_;
  std::deque<MacroCall> calls_;
  std::deque<Edit> edits_;
  std::pmr::monotonic_buffer_resource generated_;
};

// Removes the first line of `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace marsc::frontend
