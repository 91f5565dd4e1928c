// The command line that `diff`, `bench` and `profile` share, and the runs with which the first two
// begin.
#pragma once

#include <optional>

#include "driver/commands/command_line.h"
#include "driver/compare/real_mars.h"
#include "driver/compare/verdict.h"
#include "runtime/hosts/process/run.h"

namespace marsc::driver {

OptionGroup describe_comparison_options();

runtime::RunOptions read_requested(const CommandLine& line);
// With standard input, unless that is a terminal.
Scenario read_scenario(const CommandLine& line, const isa::Program& program,
                       const runtime::RunOptions& requested);
// The options, but writing --trace, --screenshot and the like as they were requested.
runtime::RunOptions with_outputs_of(const runtime::RunOptions& requested,
                                    runtime::RunOptions options);

// A program, its scenario and the interpreter's run of it. While it exists, --timeout is watched.
class Comparison {
 public:
  explicit Comparison(const CommandLine& line);

  // The first run added is the one that writes --trace, --screenshot and the like.
  void add_native(std::string_view name, const abi::CompiledCode& code);
  // Adds MARS if it was asked for. If an engine differs, tells how on `stream` and throws Exit.
  void require_agreement(std::FILE* stream);

  const isa::Program& program() const { return program_; }
  const Scenario& scenario() const { return scenario_; }
  const Transcript& reference() const { return reference_; }
  const std::vector<Contender>& contenders() const { return contenders_; }
  const std::optional<RealMars>& mars() const { return mars_; }

 private:
  runtime::RunOptions requested_;
  runtime::TimeoutGuard timeout_;
  isa::Program program_;
  Scenario scenario_;
  Transcript reference_;
  std::optional<RealMars> mars_;
  std::vector<Contender> contenders_;
};

}  // namespace marsc::driver
