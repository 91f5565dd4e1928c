// Runs a small program in this process, on the virtual clock and on streams of its own.
#pragma once

#include <string>
#include <string_view>

#include "isa/program.h"
#include "runtime/hosts/process/run.h"

namespace marsc::test {

// As the file main.asm. These macros are defined: `sys N`, `print REGISTER` (the number and a
// space) and `nap MILLISECONDS`.
isa::Program program_of(std::string_view source, isa::Settings settings = {});

struct Ran : runtime::Outcome {
  std::string out;
  std::string err;
  std::string message;  // describe_ending
};

struct Guest {
  std::string source;
  std::string input = {};
  isa::Settings settings = {};
  runtime::RunOptions options = {};

  Ran run(runtime::CodeSource* code = nullptr) const;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}

}  // namespace marsc::test
