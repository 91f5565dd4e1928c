// How a run ended, and the telling of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "isa/program.h"
#include "runtime/explain/explain.h"
#include "runtime/machine/machine.h"
#include "runtime/machine/progress.h"

namespace marsc::runtime {

// As in --report: "exit", "step-limit" and so on.
const char* name_of(Ending ending);

// What --report says of a mistake that the checks found.
struct ReportedFinding {
  std::string kind;
  isa::SourceLine line;
  std::string message;
};

struct Outcome : Progress {
  uint64_t steps = 0;
  double seconds = 0;  // from the first instruction to the last
  double timeout = 0;  // the seconds that a TimeLimit allowed

  std::shared_ptr<const Machine> machine;  // null if the run never began
  bool line_unfinished = false;            // the last text printed has no line end
  isa::Display display;
  std::map<std::string, std::string> files;  // those written, if they were kept in memory
  std::function<void()> linger;              // keeps a window up for as long as it is wanted
  std::optional<std::vector<ReportedFinding>> findings;  // if the run was checked

  double interpreted_share() const {
    return steps == 0 ? 0 : static_cast<double>(interpreted_steps) / static_cast<double>(steps);
  }
};

inline constexpr int error_status = 3, limit_status = 4, signal_status = 128;

// The program's own status, or one of those.
int exit_status(const Progress& progress);

// The last line of the trace, without its line end.
std::string trace_line(const Progress& progress, uint64_t steps, uint32_t crc);
std::string trace_line(const Outcome& outcome);

// Of a fault, or of a stop by a limit or a signal after the run began.
std::optional<Explanation> explain_ending(const isa::Program& program, const Outcome& outcome);

// Lines for a person that say why the run ended; none if it ended well.
std::string describe_ending(const isa::Program& program, const Outcome& outcome,
                            bool colour = false);

}  // namespace marsc::runtime
