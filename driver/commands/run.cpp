// `marsc run`: assembles a program and runs it.
#include "driver/commands/command_line.h"
#include "driver/engine.h"
#include "runtime/entry/command_line.h"

namespace marsc::driver {
namespace {

constexpr Usage usage{
    .name = "run",
    .synopsis = "[OPTION...] SOURCE... [-- ARGUMENT...]",
    .description =
        "Runs the program as MARS would. A game gets a window, or the terminal if there is no\n"
        "desktop. The status is the program's own, 2 for a usage or assembly error, 3 for a\n"
        "run-time error and 4 at a step, time or output limit.",
    .takes_program_arguments = true};

OptionGroup describe_engine_options() {
  return {"Engine options",
          {{"engine", "NAME",
            "native, interpreter, or by default auto: interpret at once, and move to native code "
            "if the program runs long"}}};
}

}  // namespace

int run_command(const Arguments& arguments) {
  const CommandLine line = parse_command_line(
      arguments, usage, {describe_engine_options(), runtime::describe_run_options()});
  const Engine engine = parse_engine(line.values.text("engine", "auto"), "--engine");
  runtime::RunOptions options = runtime::read_run_options(line.values);
  options.arguments = line.program_arguments;
  const isa::Program program = load_program(line);
  return runtime::conclude(program, options, run_on({.engine = engine}, program, options));
}

}  // namespace marsc::driver
