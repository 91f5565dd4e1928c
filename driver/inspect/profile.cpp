// `marsc profile`: counts the instructions of the session that `bench` would time.
#include <fmt/core.h>

#include "driver/commands/comparison.h"
#include "driver/inspect/profile_report.h"
#include "inspect/profile/profiler.h"
#include "runtime/engine/session.h"
#include "runtime/entry/command_line.h"
#include "runtime/os/output_file.h"

namespace marsc::driver {
namespace {

constexpr Usage usage{
    .name = "profile",
    .synopsis = "[OPTION...] SOURCE... [-- ARGUMENT...]",
    .description =
        "Counts the instructions that each routine and each line runs, and shows what a frame\n"
        "costs and which lines never ran. Keys, input and limits are as for 'marsc diff'.",
    .takes_program_arguments = true};

constexpr int usual_rows = 15;

OptionGroup describe_profile_options() {
  return {"Profile options",
          {{"top", "N", fmt::format("routines and lines to show; by default {}", usual_rows)},
           {"json", nullptr, "print every count as JSON"},
           {"callgrind", "FILE", "also write the profile for KCachegrind"}}};
}

}  // namespace

int profile_command(const Arguments& arguments) {
  const CommandLine line = parse_command_line(
      arguments, usage, {describe_profile_options(), runtime::describe_run_options()});
  const int rows = line.values.integer("top", 1, INT32_MAX, usual_rows);
  const runtime::RunOptions requested = read_requested(line);
  const runtime::TimeoutGuard timeout(requested);
  const isa::Program program = load_program(line);

  const std::string path = line.values.text("callgrind");
  std::optional<runtime::OutputFile> callgrind;
  if (line.values.contains("callgrind")) {
    std::vector<std::string> inputs = requested.inputs;
    for (const isa::SourceFile& source : program.files) inputs.push_back(source.path);
    runtime::refuse_to_overwrite(path, inputs);
    callgrind.emplace(path == "-" ? "/dev/stdout" : path);
  }

  const Scenario scenario = read_scenario(line, program, requested);
  runtime::RunOptions options = with_outputs_of(requested, scenario.run_options());
  inspect::Profiler profiler(program);
  options.drive = [&](runtime::Session& session) { session.advance(runtime::unlimited, profiler); };
  const runtime::Outcome outcome = runtime::run(program, options);
  if (!outcome.failure.empty()) throw std::runtime_error(outcome.failure);
  const inspect::Profile profile = std::move(profiler).finish(outcome.steps);

  if (outcome.ending == runtime::Ending::Fault || options.stats || !options.report.empty()) {
    options.streams = {};
    runtime::conclude(program, options, outcome);
  }
  if (callgrind) {
    callgrind->write(inspect::to_callgrind(program, profile));
    callgrind->commit();
  }
  const ProfileResults results{scenario, outcome, profile};
  if (path == "-") return 0;
  fmt::print("{}", line.values.contains("json") ? to_json(results) : to_tables(results, rows));
  return 0;
}

}  // namespace marsc::driver
