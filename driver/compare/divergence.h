// Traces a difference back to the step at which it arose.
#pragma once

#include <optional>

#include "driver/compare/difference.h"

namespace marsc::driver {

struct Divergence {
  Difference difference;  // the earliest found
  // The same step if one instruction is to blame, and otherwise the stretch that holds it.
  uint64_t first_step;
  uint64_t last_step;
  uint64_t frame;  // these two are of the first step
  uint32_t pc;
};

// Runs the code and the interpreter again under step limits, up to `steps`. Gives nothing if the
// difference does not show under any.
std::optional<Divergence> find_divergence(const Scenario& scenario, abi::CompiledCode code,
                                          uint64_t steps);

// For an engine that is too slow to run again: finds where, among the first `steps`, the
// interpreter produced the value that differs.
Divergence find_origin(const Scenario& scenario, const Difference& difference, uint64_t steps);

std::string describe(const isa::Program& program, const Divergence& divergence,
                     std::string_view engine);

}  // namespace marsc::driver
