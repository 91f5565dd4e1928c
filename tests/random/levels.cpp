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
    {.name = "as-if-large", .weight = 2, .is_large = true},
    {.name = "resumable", .weight = 1, .resumes_anywhere = true}};

backend::Options options_for(const Level& level, const isa::Program& program) {
  backend::Options options;
  options.precise = level.precise;
  options.passes.simplify = level.simplify;
  options.passes.restructure = level.restructure;
  options.code.optimize = level.optimize;
  options.code.for_this_cpu = level.for_this_cpu;
  if (level.is_large) {
    options.passes.largest_function = 30;
    options.passes.budget = 400;
  }
  if (level.resumes_anywhere) {
    for (const isa::Statement& statement : program.text)
      options.passes.resume_at.push_back(statement.address);
  }
  return options;
}

uint64_t compiled_steps(const Run& run) {
  return run.outcome.steps - run.outcome.interpreted_steps;
}

}  // namespace

std::span<const Level> all_levels() { return levels; }

Verdict compare_at(const Level& level, const Reference& reference, int trials) {
  const isa::Program& program = reference.program;
  Verdict verdict;
  const backend::Options options = options_for(level, program);
  const backend::LoadedCode loaded(
      backend::compile(backend::translate(program, options, &verdict.passes), options.code));
  const auto run_compiled = [&](uint64_t from_step, uint64_t max_steps) {
    runtime::ReadyCode code(loaded.code(), from_step);
    return run_sample(program, max_steps, &code);
  };

  const Run whole = run_compiled(0, sample_steps);
  verdict.difference = describe_difference(reference.run, whole);
  verdict.compiled_steps = compiled_steps(whole);
  if (verdict.compiled_steps == 0) verdict.skip = Skip::NothingCompiled;

  const uint64_t steps = reference.run.outcome.steps;
  uint64_t latest_hand_over = steps;  // after which the program may still come to an entry
  Dice dice(steps);
  for (int trial = 0; trial < trials && verdict.difference.empty(); ++trial) {
    const bool stops = trial % 2 == 0;
    const uint64_t latest =
        std::min<uint64_t>(stops ? steps : latest_hand_over, dice.pick({300, 30'000}));
    const uint64_t step = dice.below(latest + 1);
    const Run run = stops ? run_compiled(0, step) : run_compiled(step, sample_steps);
    const std::string difference =
        describe_difference(stops ? run_sample(program, step) : reference.run, run);
    if (!stops && compiled_steps(run) == 0) latest_hand_over = step / 2;
    if (!stops && compiled_steps(run) != 0 && step != 0) ++verdict.hand_overs;
    if (difference.empty()) continue;
    verdict.difference =
        fmt::format("{} at step {}, {}", stops ? "stopped" : "handed over", step, difference);
  }
  return verdict;
}

}  // namespace marsc::test
