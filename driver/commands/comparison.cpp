#include "driver/commands/comparison.h"

#include <fmt/core.h>
#include <unistd.h>

#include "driver/commands/command_line.h"
#include "runtime/entry/command_line.h"

namespace marsc::driver {
namespace {

// About a second in the interpreter, and five in MARS.
constexpr Limits usual_limits{.frames = 5'000, .steps = 250'000'000};
constexpr Limits limits_with_mars{.frames = 2'000, .steps = 20'000'000};

}  // namespace

runtime::RunOptions read_requested(const CommandLine& line) {
  runtime::RunOptions options = runtime::read_run_options(line.values);
  options.arguments = line.program_arguments;
  return options;
}

Scenario read_scenario(const CommandLine& line, const isa::Program& program,
                       const runtime::RunOptions& requested) {
  return make_scenario(program, requested, isatty(STDIN_FILENO) != 0 ? nullptr : stdin,
                       line.values.contains("mars") ? limits_with_mars : usual_limits);
}

runtime::RunOptions with_outputs_of(const runtime::RunOptions& requested,
                                    runtime::RunOptions options) {
  using Options = runtime::RunOptions;
  for (const auto file : {&Options::trace, &Options::record_keys, &Options::screenshot,
                          &Options::gif, &Options::report}) {
    options.*file = requested.*file;
  }
  return options;
}

OptionGroup describe_comparison_options() {
  return {"Comparison options",
          {{"mars", "JAR", "add MARS itself as an engine, given its Mars4_5.jar; needs a JDK"}}};
}

Comparison::Comparison(const CommandLine& line)
    : requested_(read_requested(line)),
      timeout_(requested_),
      program_(load_program(line)),
      scenario_(read_scenario(line, program_, requested_)),
      reference_(transcribe(program_, scenario_.run_options())) {
  if (program_.settings.self_modifying) {
    throw std::runtime_error(
        "a self-modifying program is only ever interpreted, so there is no native code to compare");
  }
  if (!line.values.contains("mars")) return;
  if (reference_.outcome->ending == runtime::Ending::OutputLimit) {
    throw std::runtime_error("--mars cannot stop MARS at the output limit; lower --max-steps");
  }
  mars_.emplace(line.values.text("mars"), scenario_);
}

void Comparison::add_native(std::string_view name, const abi::CompiledCode& code) {
  runtime::RunOptions options = scenario_.run_options();
  const bool is_first = contenders_.empty();
  if (is_first) options = with_outputs_of(requested_, options);
  contenders_.push_back({name, transcribe(program_, options, &code), &code});

  const runtime::Outcome& outcome = *contenders_.back().transcript.outcome;
  if (!outcome.failure.empty()) throw std::runtime_error(outcome.failure);
  if (is_first && (requested_.stats || !requested_.report.empty())) {
    options.streams = {};
    runtime::conclude(program_, options, outcome);
  }
}

void Comparison::require_agreement(std::FILE* stream) {
  if (mars_) contenders_.push_back({"MARS", mars_->transcribe()});
  const std::optional<Disagreement> disagreement = judge(scenario_, reference_, contenders_);
  if (!disagreement) return;
  fmt::print(stream, "{}The runs had {}.\n", describe(program_, *disagreement),
             scenario_.describe());
  if (scenario_.input_is_generated || !scenario_.generated_keys.empty()) {
    fmt::print(stream, "--record-keys FILE saves all that 'marsc run --keys FILE' needs.\n");
  }
  throw Exit{difference_status};
}

}  // namespace marsc::driver
