// Compares compiled code, at each level of optimisation, with the interpreter.
#pragma once

#include <span>

#include "tests/random/verdict.h"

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
  bool is_large = false;  // cut into many functions, few of which are optimised
};

std::span<const Level> all_levels();

// Runs the program whole, and then `trials` times, in turn stopped and handed over at some step.
Verdict compare_at(const Level& level, const Reference& reference, int trials);

}  // namespace marsc::test
