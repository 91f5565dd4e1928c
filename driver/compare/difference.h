// The ways in which two runs differ.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/compare/transcript.h"

namespace marsc::driver {

struct Difference {
  enum class Kind : uint8_t { Frame, Output, File, Ending, Steps, Memory, Register };

  Kind kind;
  std::string subject;  // as in "the picture of frame 12"
  std::string expected;
  std::string actual;
  // Whether a part of the expected run has produced the expected value. Null where that can only
  // be said of the whole run.
  std::function<bool(const Transcript&)> is_produced_by = {};
};

// In the order of Kind. Gives the first place in each stream, and the first few in memory.
std::vector<Difference> find_differences(const isa::Program& program, const Transcript& expected,
                                         const Transcript& actual);

// Three lines, which take the expected run to be the interpreter's.
std::string describe(const Difference& difference, std::string_view engine);

}  // namespace marsc::driver
