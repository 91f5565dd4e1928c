// Lays out emitted lines, each with the line number and the comments of its source.
#pragma once

#include <map>
#include <set>
#include <span>

#include "backend/cpp/text/line.h"
#include "isa/source_index.h"

namespace marsc::backend::cpp {

class Commenter {
 public:
  Commenter(const isa::Program& program, const isa::SourceIndex& sources,
            std::span<const Routine> routines);

  // The comments that open a file, up to its first blank line or statement.
  std::string opening_of(uint32_t file);
  // The lines of comment that stand just above a line, unless they have been given before.
  std::string above(isa::SourceLine source, int depth);
  std::string render(const Routine& routine, const std::string& name);

 private:
  using Key = std::pair<uint32_t, uint32_t>;  // a file and a line

  void adopt_lines_without_code(const std::set<uint32_t>& shown);
  std::string own_comment(isa::SourceLine source, int depth);
  std::string remark(const isa::Statement& statement, uint32_t file);

  const isa::Program& program_;
  const isa::SourceIndex& sources_;
  std::set<Key> given_;
  std::set<Key> remarked_;
  // Instructions such as `j` give no line. Their comments go with a neighbour, by its address.
  std::map<uint32_t, std::vector<isa::SourceLine>> before_;
  std::map<uint32_t, std::vector<isa::SourceLine>> after_;
};

}  // namespace marsc::backend::cpp
