// Compares compiled code, at each level of optimisation, with the interpreter.
#pragma once

#include <span>

#include "backend/passes/passes.h"
#include "tests/random/sample.h"

namespace marsc::test {

struct Level {
  std::string_view name;
  int weight;  // its share of the random programs
  bool simplify = true;
  bool restructure = true;
  bool optimize = true;
  bool precise = false;
  bool for_this_cpu = false;
  bool resumes_anywhere = false;
};

std::span<const Level> all_levels();

struct Comparison {
  std::string difference;  // empty if there is none
  backend::PassStatistics passes = {};
  runtime::Ending ending = {};
  uint64_t steps = 0;
  uint64_t compiled_steps = 0;
};

// Runs the program whole, and then `trials` times stopped, or handed over, at some step.
Comparison compare_at(const Level& level, const isa::Program& program, int trials);

}  // namespace marsc::test
