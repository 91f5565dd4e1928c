// The findings of one program, less those that are silenced or that repeat a mistake.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "inspect/checks/finding.h"

namespace marsc::inspect {

class Log {
 public:
  // Also heeds `# marsc: ignore KIND...`: after code, for the findings that involve that line, and
  // on a line of its own, for those of the file.
  Log(const isa::Program& program, MistakeSet ignored);

  const isa::Program& program() const { return *program_; }
  std::span<const Finding> findings() const { return findings_; }

  // True the first time. A `cause` is whatever the symptoms of one mistake have in common.
  bool is_new(Mistake kind, uint64_t cause) { return causes_.emplace(kind, cause).second; }
  // Tells whether it was kept.
  bool add(Finding finding);
  // They rested on a guess that has proved wrong.
  void withdraw(Mistake kind);

 private:
  struct Silence {
    isa::SourceLine where;  // line 0 is the whole file
    MistakeSet kinds;
  };

  bool is_silenced(const Finding& finding) const;

  const isa::Program* program_;
  MistakeSet ignored_;
  std::vector<Silence> silences_;
  std::set<std::pair<Mistake, uint64_t>> causes_;
  std::vector<Finding> findings_;
};

}  // namespace marsc::inspect
