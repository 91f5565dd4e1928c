// Owns all the text of one assembly, read or generated, so that later stages can pass views of it.
#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <string_view>

#include "isa/program.h"

namespace marsc::frontend {

struct MacroCall;

struct Line {
  std::string_view text = {};     // after any substitution
  std::string_view written = {};  // as it stands in the file
  isa::SourceLine source = {};
  const MacroCall* call = nullptr;  // the innermost call that produced it
  bool garbled = false;             // by MARS's way of substituting macro arguments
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

  // Ends the life of every view of a file.
  std::vector<isa::SourceFile> take_files();

 private:
  std::deque<isa::SourceFile> files_;
  std::deque<MacroCall> calls_;
  std::pmr::monotonic_buffer_resource generated_;
};

// Removes the first line of `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace marsc::frontend
