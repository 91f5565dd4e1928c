// Runs many random programs, counts what they exercised, and shrinks the ones that fail.
#pragma once

#include <array>
#include <functional>

#include "tests/random/generator.h"
#include "tests/random/levels.h"

namespace marsc::test {

struct Optimisation {
  std::string_view name;
  uint32_t backend::PassStatistics::* count;
};

inline constexpr auto optimisations = std::to_array<Optimisation>({
    {"arguments assumed", &backend::PassStatistics::arguments_assumed},
    {"recursive calls looped", &backend::PassStatistics::recursive_calls_looped},
    {"calls inlined", &backend::PassStatistics::calls_inlined},
    {"loops rotated", &backend::PassStatistics::loops_rotated},
    {"checks proved", &backend::PassStatistics::checks_proved},
    {"checks grouped", &backend::PassStatistics::checks_grouped},
    {"records guarded", &backend::PassStatistics::records_guarded},
    {"store tables", &backend::PassStatistics::store_tables},
    {"loops versioned", &backend::PassStatistics::loops_versioned},
    {"loads hoisted", &backend::PassStatistics::loads_hoisted},
    {"loops bounded", &backend::PassStatistics::loops_bounded},
});
static_assert(sizeof(backend::PassStatistics) == optimisations.size() * sizeof(uint32_t),
              "list the new optimisation here, and make sure that the generator sets it off");

struct Tally {
  uint64_t programs = 0;
  uint64_t faults = 0;
  uint64_t step_limits = 0;
  uint64_t steps = 0;
  uint64_t compiled_steps = 0;
  std::array<uint64_t, optimisations.size()> programs_optimised = {};
};

std::string to_string(const Tally& tally);

struct Failure {
  uint64_t seed;
  std::string difference;
  Sample sample;  // shrunk
};

std::string to_string(const Failure& failure);

// Tries the seeds from `first` to before `end`, up to the first failure. A crash or a hang is one.
std::optional<Failure> compare_with_native(uint64_t first, uint64_t end, Tally& tally);

// What is wrong with a program, or nothing.
using Judge = std::function<std::string(const Sample&)>;

// As compare_with_native, with any judge. Counts only how the programs ran on the interpreter.
std::optional<Failure> compare_with(const Judge& judge, Dialect dialect, uint64_t first,
                                    uint64_t end, Tally& tally);

// Takes lines out for as long as the judge still finds fault.
Failure shrink(Failure failure, const Judge& judge);

}  // namespace marsc::test
