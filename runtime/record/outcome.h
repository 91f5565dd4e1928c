// How a run ended, and the telling of it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "isa/program.h"
#include "runtime/hosts/process/options.h"
#include "runtime/machine/fault.h"
#include "runtime/machine/machine.h"

namespace marsc::runtime {

class Screen;

enum class Ending : uint8_t {
  Exit,  // by syscall 10 or 17, or by running off the end of the text
  Fault,
  StepLimit,
  FrameLimit,
  TimeLimit,
  OutputLimit,
  Closed,       // the player closed the window, now or in the recording being replayed
  Signal,       // Ctrl-C, SIGTERM, a closed pipe
  WriteFailed,  // standard output or an output file, as on a full disk
};

constexpr bool by_program(Ending ending) {
  return ending == Ending::Exit || ending == Ending::Fault;
}

// As in --report: "exit", "step-limit" and so on.
const char* name_of(Ending ending);

struct Outcome {
  Ending ending = Ending::Exit;
  int32_t exit_value = 0;  // of an Exit, with all 32 bits
  Fault fault;             // of a Fault
  int signal = 0;          // of a Signal
  std::string failure;     // of a WriteFailed

  uint64_t steps = 0;
  uint64_t interpreted_steps = 0;
  uint64_t frames = 0;
  uint64_t fetches = 0;  // MARS's `ic`, with RunOptions::count_fetches
  double seconds = 0;    // from the first instruction to the last

  std::shared_ptr<const Machine> machine;
  bool registers_exact = true;   // false once fast code has run; memory is always exact
  bool line_unfinished = false;  // the last text printed has no line end
  isa::Display display;
  std::map<std::string, std::string> files;  // those written, with RunOptions::private_files
  std::shared_ptr<Screen> window;            // left open for `conclude`, if a person is watching

  double interpreted_share() const {
    return steps == 0 ? 0 : static_cast<double>(interpreted_steps) / static_cast<double>(steps);
  }
};

// The program's own status; 3 for a run-time error; 4 at a step, time or output limit.
int exit_status(const Outcome& outcome);

// The last line of the trace, without its line end.
std::string trace_line(const Outcome& outcome);

// Lines for a person that say why the run ended; none if it ended well.
std::string describe_ending(const isa::Program& program, const RunOptions& options,
                            const Outcome& outcome, bool colour = false);

// Prints that description and --stats on standard error, writes --report, keeps a window up until a
// key is pressed, and gives the exit status. After a Signal it ends the process by that signal.
// With `as_mars`, it leaves faults and the step limit for the caller to tell in MARS's words.
int conclude(const isa::Program& program, const RunOptions& options, const Outcome& outcome);

}  // namespace marsc::runtime
