// The source's lines, split into the parts that emitted C++ and debug information carry over.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/program.h"

namespace marsc::backend {

struct SplitLine {
  std::string_view label;    // with its colon
  std::string_view code;     // trimmed
  std::string_view comment;  // after the `#`; its data is null if there is none

  // Runs of the characters of names and numbers, and character literals.
  std::vector<std::string_view> words() const;
};

class SourceIndex {
 public:
  explicit SourceIndex(const isa::Program& program);

  // Blank if there is no such line.
  SplitLine line(isa::SourceLine source) const;
  size_t line_count(uint32_t file) const { return lines_[file].size(); }

 private:
  std::vector<std::vector<SplitLine>> lines_;
};

// The text made safe to end a `//` comment with.
std::string comment_text(std::string_view text);

}  // namespace marsc::backend
