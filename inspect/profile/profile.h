// Where a run spent its instructions. Every count is exact.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/program.h"

namespace marsc::inspect {

struct Profile {
  struct Line {
    isa::SourceLine source;  // for a macro, its call
    uint64_t steps;
  };
  struct Call {
    isa::SourceLine source;
    size_t callee;  // among `routines`
    uint64_t count;
    uint64_t steps;
  };
  struct Routine {
    std::string name;
    isa::SourceLine source;
    uint64_t calls = 0;
    uint64_t self = 0;
    uint64_t total = 0;  // with all that it calls, and recursion counted once
    std::vector<Line> lines = {};
    std::vector<Call> callees = {};
  };
  // A frame ends with a sleep.
  struct Frames {
    uint64_t count = 0;
    uint64_t median_steps = 0;
    uint64_t most_steps = 0;
    uint64_t longest = 0;  // the number of the frame that took the most
    uint64_t median_sleep_ms = 0;
  };

  uint64_t steps = 0;
  std::vector<Routine> routines;  // those that ran, the greatest `self` first
  std::vector<Line> lines;        // all that hold instructions, in the order of the source
  Frames frames;
};

// In the format that KCachegrind reads.
std::string to_callgrind(const isa::Program& program, const Profile& profile);

}  // namespace marsc::inspect
