#include "runtime/record/outcome.h"

#include <fmt/core.h>

#include <array>

#include "runtime/devices/bitmap.h"
#include "runtime/explain/explain.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

struct EndingRow {
  const char* name;
  int status;
};
constexpr std::array<EndingRow, 10> endings = {{
    {"exit", 0},
    {"fault", error_status},
    {"returned", 0},
    {"step-limit", limit_status},
    {"frame-limit", 0},
    {"time-limit", limit_status},
    {"output-limit", limit_status},
    {"closed", 0},
    {"signal", signal_status},
    {"write-failed", error_status},
}};
static_assert(endings.size() == static_cast<size_t>(Ending::WriteFailed) + 1);

std::string describe_limit(const isa::Program& program, const Outcome& outcome) {
  if (outcome.ending == Ending::TimeLimit) {
    return fmt::format("stopped at the time limit of {} s\n", outcome.timeout);
  }
  if (outcome.ending == Ending::OutputLimit) {
    return fmt::format("stopped at the output limit of {} bytes\n", outcome.output_bytes);
  }
  const isa::Statement* next = program.statement_at(outcome.machine->pc);
  return fmt::format("stopped at the step limit of {}{}\n", outcome.steps,
                     next != nullptr ? ", before " + place_of(program, next->source) : "");
}

}  // namespace

const char* name_of(Ending ending) { return endings[static_cast<size_t>(ending)].name; }

int exit_status(const Progress& progress) {
  if (progress.ending == Ending::Exit) return progress.exit_value & 0xff;
  const int status = endings[static_cast<size_t>(progress.ending)].status;
  return progress.ending == Ending::Signal ? status + progress.signal : status;
}

std::string trace_line(const Progress& progress, uint64_t steps, uint32_t crc) {
  const Fault& fault = progress.fault;
  const std::string event =
      progress.ending == Ending::Exit    ? fmt::format("exit {}", progress.exit_value)
      : progress.ending == Ending::Fault ? fmt::format("fault {} {:08x}", fault.cause, fault.pc)
                                         : "limit";
  return fmt::format("{} {} {:08x}", event, steps, crc);
}

std::string trace_line(const Outcome& outcome) {
  return trace_line(outcome, outcome.steps, Bitmap(outcome.machine->memory, outcome.display).crc());
}

std::string describe_ending(const isa::Program& program, const Outcome& outcome, bool colour) {
  std::string text;
  if (outcome.ending == Ending::Fault) {
    text = describe_fault(program, outcome.fault, colour);
  } else if (outcome.ending != Ending::Exit && exit_status(outcome) == limit_status) {
    text = describe_limit(program, outcome);
  }
  if (!outcome.failure.empty()) text += fmt::format("error: {}\n", printable_line(outcome.failure));
  return text;
}

}  // namespace marsc::runtime
