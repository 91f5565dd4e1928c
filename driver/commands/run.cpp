// `marsc run`: assembles a program and runs it.
#include <unistd.h>

#include <cstdio>

#include "driver/commands/checking.h"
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
        "run-time error and 4 at a limit or, with --check, an endless loop.",
    .takes_program_arguments = true};

OptionGroup describe_engine_options() {
  return {"Engine options",
          {{"engine", "NAME",
            "native, interpreter, or by default auto: interpret at once, and move to native code "
            "if the program runs long"}}};
}

// The findings wait for the end, because a game may have the terminal until then.
runtime::Outcome run_with_checks(const isa::Program& program, runtime::RunOptions options,
                                 inspect::MistakeSet ignored) {
  inspect::Checker checker(program, {options.display, ignored});
  options.drive = [&](runtime::Session& session) { inspect::run_checked(session, checker); };
  runtime::Outcome outcome = runtime::run(program, options);

  outcome.findings = as_reported(checker.findings());
  if (outcome.line_unfinished && !checker.findings().empty() && isatty(STDERR_FILENO) != 0) {
    std::fputc('\n', stderr);
    outcome.line_unfinished = false;
  }
  print_findings(program, checker.findings());
  return outcome;
}

}  // namespace

int run_command(const Arguments& arguments) {
  const CommandLine line = parse_command_line(
      arguments, usage,
      {describe_engine_options(), describe_check_options(), runtime::describe_run_options()});
  const Engine engine = parse_engine(line.values.text("engine", "auto"), "--engine");
  runtime::RunOptions options = runtime::read_run_options(line.values);
  options.arguments = line.program_arguments;
  const bool checks = line.values.contains("check");
  const inspect::MistakeSet ignored = read_ignored(line.values);
  const isa::Program program = load_program(line, /*keep_index=*/checks);
  return runtime::conclude(program, options,
                           checks ? run_with_checks(program, options, ignored)
                                  : run_on({.engine = engine}, program, options));
}

}  // namespace marsc::driver
