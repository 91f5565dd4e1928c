#include "driver/compare/verdict.h"

#include <fmt/core.h>

#include <algorithm>

namespace marsc::driver {
namespace {

// Precise code shows a wrong register at once, where fast code shows only what comes of it. So
// every compiled contender is asked, and the earliest answer wins.
std::optional<Divergence> earliest_divergence(const Scenario& scenario, const Transcript& reference,
                                              std::span<const Contender> contenders,
                                              std::string_view& engine) {
  std::optional<Divergence> earliest;
  for (const Contender& contender : contenders) {
    if (contender.code == nullptr) continue;
    const uint64_t steps =
        earliest ? earliest->last_step : std::max(reference.steps, contender.transcript.steps);
    auto divergence = find_divergence(scenario, *contender.code, steps);
    if (!divergence || (earliest && earliest->last_step <= divergence->last_step)) continue;
    earliest = std::move(divergence);
    engine = contender.name;
  }
  return earliest;
}

}  // namespace

std::optional<Disagreement> judge(const Scenario& scenario, const Transcript& reference,
                                  std::span<const Contender> contenders) {
  for (const Contender& contender : contenders) {
    const auto differences = find_differences(scenario.program, reference, contender.transcript);
    if (differences.empty()) continue;
    Disagreement found{contender.name, differences.front(), contender.name, std::nullopt};
    found.divergence =
        contender.code != nullptr
            ? earliest_divergence(scenario, reference, contenders, found.diverging_engine)
            : find_origin(scenario, found.difference,
                          differences.front().is_produced_by
                              ? reference.steps
                              : std::min(reference.steps, contender.transcript.steps));
    return found;
  }
  return std::nullopt;
}

std::string describe(const isa::Program& program, const Disagreement& disagreement) {
  const std::string text =
      fmt::format("different: {} does not agree with the interpreter\n", disagreement.engine);
  const std::string seen = describe(disagreement.difference, disagreement.engine);
  if (!disagreement.divergence) return text + seen + "It does not show under any step limit.\n";
  const std::string cause =
      describe(program, *disagreement.divergence, disagreement.diverging_engine);
  return text + (cause.ends_with(seen) ? "" : seen) + cause;
}

}  // namespace marsc::driver
