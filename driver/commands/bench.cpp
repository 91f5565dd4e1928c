// `marsc bench`: times a program's engines side by side.
//
// A native frame can take less time than reading the clock twice, so frames are never timed singly.
// A whole run is, with no trace or observer, and a sample is as many runs as fill a tenth of a
// second. The engines take turns, so that a change in the machine's load falls on all of them.
#include <fmt/core.h>

#include <chrono>

#include "driver/commands/comparison.h"
#include "driver/compare/bench_report.h"
#include "driver/compiler.h"
#include "runtime/entry/command_line.h"

namespace marsc::driver {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Usage usage{
    .name = "bench",
    .synopsis = "[OPTION...] SOURCE... [-- ARGUMENT...]",
    .description =
        "Replays the program with its sleeping skipped, as native code and in the interpreter, "
        "and\n"
        "reports time a frame, frames and instructions a second, and compile time. An untimed run\n"
        "first checks that the engines do the same work; the status is 1 if they do not. Keys,\n"
        "input and limits are as for 'marsc diff'.",
    .takes_program_arguments = true};

constexpr std::chrono::milliseconds sample_length(100);
constexpr int usual_repeats = 5, most_repeats = 1000;
constexpr int most_slow_repeats = 3;  // of compiling, and of MARS

OptionGroup describe_bench_options() {
  return {"Benchmark options",
          {{"repeats", "N", fmt::format("samples of each engine; by default {}", usual_repeats)},
           {"json", nullptr, "print the results as JSON"}}};
}

// The mean time of a run, from its first instruction to its last.
double sample(const Scenario& scenario, const abi::CompiledCode* code) {
  double seconds = 0;
  int runs = 0;
  for (const auto start = Clock::now(); runs == 0 || Clock::now() - start < sample_length; ++runs) {
    seconds += run_once(scenario.program, scenario.run_options(), code).seconds;
  }
  return seconds / runs;
}

// What even a run of one instruction takes.
double fixed_cost(Scenario scenario) {
  scenario.options.max_steps = 1;
  return sample(scenario, nullptr);
}

Compiled timed_compile(const isa::Program& program, Samples& times) {
  const auto start = Clock::now();
  Compiled code = compile(program);
  times.add(std::chrono::duration<double>(Clock::now() - start).count());
  return code;
}

}  // namespace

int bench_command(const Arguments& arguments) {
  const CommandLine line = parse_command_line(
      arguments, usage,
      {describe_bench_options(), describe_comparison_options(), runtime::describe_run_options()});
  const int repeats = line.values.integer("repeats", 1, most_repeats, usual_repeats);
  Comparison comparison(line);
  const Scenario& scenario = comparison.scenario();
  BenchResults results{.scenario = scenario, .outcome = *comparison.reference().outcome};

  const Compiled code = timed_compile(scenario.program, results.compiling);
  comparison.add_native("native code", *code);
  comparison.require_agreement(stderr);
  results.interpreted_share = comparison.contenders()[0].transcript.outcome->interpreted_share();

  results.fixed_cost = fixed_cost(scenario);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    results.native.add(sample(scenario, code.get()));
    results.interpreter.add(sample(scenario, nullptr));
    if (repeat >= most_slow_repeats) continue;
    if (comparison.mars()) results.mars.add(comparison.mars()->time());
    if (repeat > 0) timed_compile(scenario.program, results.compiling);
  }
  fmt::print("{}", line.values.contains("json") ? to_json(results) : to_table(results));
  return 0;
}

}  // namespace marsc::driver
