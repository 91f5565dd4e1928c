// Compares engines with the interpreter, and says what came of it.
#pragma once

#include <span>

#include "driver/compare/divergence.h"

namespace marsc::driver {

inline constexpr int difference_status = 1;

struct Contender {
  std::string_view name;
  Transcript transcript;
  const abi::CompiledCode* code = nullptr;  // null for MARS
};

struct Disagreement {
  std::string_view engine;
  Difference difference;  // the most visible, over the whole run
  std::string_view diverging_engine;
  std::optional<Divergence> divergence;
};

// Nothing if all agree with `reference`, the interpreter's run. Otherwise it is about the first
// that does not.
std::optional<Disagreement> judge(const Scenario& scenario, const Transcript& reference,
                                  std::span<const Contender> contenders);

std::string describe(const isa::Program& program, const Disagreement& disagreement);

}  // namespace marsc::driver
