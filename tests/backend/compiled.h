// Runs a small program natively and on the interpreter, and requires that they agree.
#pragma once

#include <doctest/doctest.h>

#include "backend/llvm/compile.h"
#include "runtime/record/outcome.h"

namespace marsc::test {

struct Compiled {
  backend::PassStatistics passes;
  runtime::Outcome outcome;  // of the optimised fast code
  std::string output;

  double interpreted_share() const { return 1.0 * outcome.interpreted_steps / outcome.steps; }
  bool faults_at(uint32_t address) const {
    return outcome.ending == runtime::Ending::Fault && outcome.fault.address == address;
  }
};

isa::Program assemble_text(std::string_view source, const isa::Settings& settings = {});

// Tries fast, precise and unoptimised code. Each is run whole, stopped at several step limits, and
// given control at several steps.
Compiled compile_and_compare(std::string_view source, const isa::Settings& settings = {});

}  // namespace marsc::test
