// Tells the person at the terminal how a run ended.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/hosts/process/run.h"
#include "runtime/os/output_file.h"
#include "runtime/os/signals.h"
#include "runtime/record/report.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

std::string describe_stats(const isa::Program& program, const RunOptions& options,
                           const Outcome& outcome) {
  const std::string origin = options.display                  ? "from --display"
                             : program.display_origin.empty() ? "the default"
                                                              : "from " + program.display_origin;
  return fmt::format(
      "ending       {} (status {})\n"
      "steps        {}\n"
      "interpreted  {} ({:.2f}%)\n"
      "frames       {}\n"
      "time         {:.3f} s\n"
      "display      {} ({})\n",
      name_of(outcome.ending), exit_status(outcome), outcome.steps, outcome.interpreted_steps,
      100 * outcome.interpreted_share(), outcome.frames, outcome.seconds,
      isa::to_string(outcome.display), printable_line(origin));
}

}  // namespace

int conclude(const isa::Program& program, const RunOptions& options, const Outcome& outcome) {
  const auto say = [&](const std::string& text) {
    if (text.empty()) return;
    options.streams.errors ? options.streams.errors(text) : void(std::fputs(text.c_str(), stderr));
  };
  const bool told_by_caller =
      options.as_mars && (outcome.ending == Ending::Fault || outcome.ending == Ending::StepLimit ||
                          outcome.ending == Ending::Signal);
  const bool on_terminal = !options.streams.errors && isatty(STDERR_FILENO) != 0;
  const bool colour = on_terminal && std::getenv("NO_COLOR") == nullptr;
  // To a script, the frame limit is a success, and anything on standard error may say otherwise.
  const bool is_quiet = outcome.ending == Ending::FrameLimit && !on_terminal && !options.stats;
  std::string text = told_by_caller || is_quiet ? "" : describe_ending(program, outcome, colour);
  if (options.stats) text += describe_stats(program, options, outcome);
  if (on_terminal && outcome.line_unfinished && !text.empty()) say("\n");
  say(text);

  int status = exit_status(outcome);
  try {
    if (!options.report.empty()) write_file(options.report, json_report(program, outcome));
  } catch (const std::runtime_error& error) {
    say(fmt::format("error: {}\n", printable_line(error.what())));
    status = error_status;
  }
  if (outcome.linger) outcome.linger();
  if (outcome.ending == Ending::Signal) raise_unhandled(outcome.signal);
  return status;
}

}  // namespace marsc::runtime
