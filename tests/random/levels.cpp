#include "tests/random/levels.h"

#include <fmt/core.h>

#include "backend/llvm/compile.h"
#include "tests/random/dice.h"

namespace marsc::test {
namespace {

constexpr Level levels[] = {
    {.name = "unoptimised",
     .weight = 1,
     .simplify = false,
     .restructure = false,
     .optimize = false},
    {.name = "simplified", .weight = 1, .restructure = false},
    {.name = "passes-only", .weight = 5, .optimize = false},  // the cheapest test of our own passes
    {.name = "full", .weight = 4},
    {.name = "precise", .weight = 2, .precise = true},
    {.name = "this-cpu", .weight = 3, .for_this_cpu = true},  // what `run` uses
    {.name = "resumable", .weight = 1, .resumes_anywhere = true}};

backend::Options options_for(const Level& level, const isa::Program& program) {
  backend::Options options;
  options.precise = level.precise;
  options.passes.simplify = level.simplify;
  options.passes.restructure = level.restructure;
  options.code.optimize = level.optimize;
  options.code.for_this_cpu = level.for_this_cpu;
  if (level.resumes_anywhere) {
    for (const isa::Statement& statement : program.text)
      options.passes.resume_at.push_back(statement.address);
  }
  return options;
}

}  // namespace

std::span<const Level> all_levels() { return levels; }

Comparison compare_at(const Level& level, const isa::Program& program, int trials) {
  Comparison result;
  const backend::Options options = options_for(level, program);
  const backend::LoadedCode loaded(
      backend::compile(backend::translate(program, options, &result.passes), options.code));
  const auto run_compiled = [&](uint64_t from_step, uint64_t max_steps) {
    runtime::ReadyCode code(loaded.code(), from_step);
    return run_sample(program, max_steps, &code);
  };

  const Run reference = run_sample(program);
  const Run whole = run_compiled(0, sample_steps);
  result.ending = reference.outcome.ending;
  result.steps = reference.outcome.steps;
  result.compiled_steps = whole.outcome.steps - whole.outcome.interpreted_steps;
  result.difference = describe_difference(reference, whole);

  Dice dice(result.steps);
  for (int trial = 0; trial < trials && result.difference.empty(); ++trial) {
    const uint64_t step =
        dice.below(std::min<uint64_t>(result.steps, dice.pick({300, 30'000})) + 1);
    const bool stops = trial % 2 == 0;
    const std::string difference =
        stops ? describe_difference(run_sample(program, step), run_compiled(0, step))
              : describe_difference(reference, run_compiled(step, sample_steps));
    if (difference.empty()) continue;
    result.difference =
        fmt::format("{} at step {}, {}", stops ? "stopped" : "handed over", step, difference);
  }
  return result;
}

}  // namespace marsc::test
