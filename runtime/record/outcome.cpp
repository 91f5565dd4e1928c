#include "runtime/record/outcome.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "runtime/devices/bitmap.h"
#include "runtime/explain/explain.h"
#include "runtime/hosts/host.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/os/output_file.h"
#include "runtime/os/signals.h"
#include "runtime/record/report.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr int error_status = 3, limit_status = 4, signal_status = 128;

struct EndingRow {
  const char* name;
  int status;
};
constexpr std::array<EndingRow, 9> endings = {{
    {"exit", 0},
    {"fault", error_status},
    {"step-limit", limit_status},
    {"frame-limit", 0},
    {"time-limit", limit_status},
    {"output-limit", limit_status},
    {"closed", 0},
    {"signal", signal_status},
    {"write-failed", error_status},
}};
static_assert(endings.size() == static_cast<size_t>(Ending::WriteFailed) + 1);

std::string describe_limit(const isa::Program& program, const RunOptions& options,
                           const Outcome& outcome) {
  if (outcome.ending == Ending::TimeLimit) {
    return fmt::format("stopped at the time limit of {} s\n", options.timeout.value_or(0));
  }
  if (outcome.ending == Ending::OutputLimit) {
    return fmt::format("stopped at the output limit of {} bytes\n", options.max_output);
  }
  const isa::Statement* next = program.statement_at(outcome.machine->pc);
  return fmt::format("stopped at the step limit of {}{}\n", outcome.steps,
                     next != nullptr ? ", before " + place_of(program, next->source) : "");
}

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

void keep_up_until_key(Screen& window, Instant limit) {
  window.set_title("The program has ended. Press a key to close.");
  // The player may still be hammering at the keys of the game.
  const Instant attentive = now() + 400ms;
  while (now() < limit) {
    for (const Event& event : window.wait(100ms)) {
      if (event.kind == Event::Kind::Close) return;
      if (event.kind == Event::Kind::Key && now() >= attentive) return;
    }
    if (terminal_has_line()) return;
  }
}

}  // namespace

const char* name_of(Ending ending) { return endings[static_cast<size_t>(ending)].name; }

int exit_status(const Outcome& outcome) {
  if (outcome.ending == Ending::Exit) return outcome.exit_value & 0xff;
  const int status = endings[static_cast<size_t>(outcome.ending)].status;
  return outcome.ending == Ending::Signal ? status + outcome.signal : status;
}

std::string trace_line(const Outcome& outcome) {
  const Fault& fault = outcome.fault;
  const std::string event =
      outcome.ending == Ending::Exit    ? fmt::format("exit {}", outcome.exit_value)
      : outcome.ending == Ending::Fault ? fmt::format("fault {} {:08x}", fault.cause, fault.pc)
                                        : "limit";
  const uint32_t crc = Bitmap(outcome.machine->memory, outcome.display).crc();
  return fmt::format("{} {} {:08x}", event, outcome.steps, crc);
}

std::string describe_ending(const isa::Program& program, const RunOptions& options,
                            const Outcome& outcome, bool colour) {
  std::string text;
  if (outcome.ending == Ending::Fault) {
    text = describe_fault(program, outcome.fault, colour);
  } else if (outcome.ending != Ending::Exit && exit_status(outcome) == limit_status) {
    text = describe_limit(program, options, outcome);
  }
  if (!outcome.failure.empty()) text += fmt::format("error: {}\n", printable_line(outcome.failure));
  return text;
}

int conclude(const isa::Program& program, const RunOptions& options, const Outcome& outcome) {
  const auto say = [&](const std::string& text) {
    if (text.empty()) return;
    options.streams.errors ? options.streams.errors(text) : void(std::fputs(text.c_str(), stderr));
  };
  const bool told_by_caller =
      options.as_mars && (outcome.ending == Ending::Fault || outcome.ending == Ending::StepLimit);
  const bool on_terminal = !options.streams.errors && isatty(STDERR_FILENO) != 0;
  const bool colour = on_terminal && std::getenv("NO_COLOR") == nullptr;
  std::string text = told_by_caller ? "" : describe_ending(program, options, outcome, colour);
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
  if (outcome.window) keep_up_until_key(*outcome.window, time_limit(options));
  if (outcome.ending == Ending::Signal) raise_unhandled(outcome.signal);
  return status;
}

}  // namespace marsc::runtime
