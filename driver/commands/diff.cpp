// `marsc diff`: checks the compiler's work on a program against the interpreter.
#include <fmt/core.h>

#include "driver/commands/comparison.h"
#include "driver/compare/wording.h"
#include "driver/compiler.h"
#include "runtime/entry/command_line.h"

namespace marsc::driver {
namespace {

constexpr Usage usage{
    .name = "diff",
    .synopsis = "[OPTION...] SOURCE... [-- ARGUMENT...]",
    .description =
        "Runs the program as native code and in the interpreter, on the same input, seed and "
        "keys,\n"
        "and compares output, files, every frame, steps, the ending, memory and registers. Keys "
        "and\n"
        "input that are not given are generated, and default limits end an endless game. Files\n"
        "that the program writes stay in memory. The status is 0 if the engines agree, and 1 if\n"
        "not, with the step and source line of the first difference.",
    .takes_program_arguments = true};

void report_agreement(const Comparison& comparison) {
  const Transcript& reference = comparison.reference();
  const double interpreted = comparison.contenders()[0].transcript.outcome->interpreted_share();
  fmt::print("same:     {} with the interpreter\n",
             comparison.mars() ? "native code and MARS agree" : "native code agrees");
  fmt::print("given:    {}\n", comparison.scenario().describe());
  fmt::print("ran:      {}\n", describe_run(comparison.program(), *reference.outcome));
  fmt::print("compared: {} of output, {} written, {}, step counts, the ending,\n",
             counted(reference.output.size() + reference.errors->size(), "byte"),
             counted(reference.files.size(), "file"), counted(reference.frames.size(), "frame"));
  fmt::print("          all memory ({} in use) and, in precise mode, all registers\n",
             counted(reference.memory.size(), "word"));
  fmt::print("native:   {:.2f}% of the steps ran as compiled code\n", 100 * (1 - interpreted));
}

}  // namespace

int diff_command(const Arguments& arguments) {
  Comparison comparison(parse_command_line(
      arguments, usage, {describe_comparison_options(), runtime::describe_run_options()}));

  // The code that `build` ships keeps no register that is never read again.
  const Compiled shipped = compile(comparison.program());
  comparison.add_native("native code", *shipped);
  const Compiled precise =
      shipped->precise ? nullptr : compile(comparison.program(), {.precise = true});
  if (precise) comparison.add_native("precise code", *precise);

  comparison.require_agreement(stdout);
  report_agreement(comparison);
  return 0;
}

}  // namespace marsc::driver
