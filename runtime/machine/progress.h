// How far a run has come, and how it ended.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "runtime/machine/fault.h"

namespace marsc::runtime {

inline constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();

enum class Ending : uint8_t {
  Exit,  // by syscall 10 or 17, or by running off the end of the text
  Fault,
  Returned,  // from the routine of Session::call
  StepLimit,
  FrameLimit,
  TimeLimit,
  OutputLimit,
  EndlessLoop,  // as the checks have proved
  Closed,       // the player closed the window, now or in the recording being replayed
  Signal,       // Ctrl-C, SIGTERM, a closed pipe
  WriteFailed,  // standard output or an output file, as on a full disk
};

constexpr bool by_program(Ending ending) { return ending <= Ending::Returned; }

struct Progress {
  bool ended = false;
  Ending ending = Ending::Exit;
  // The instruction that was at work then, such as a syscall; between two of them, the next.
  uint32_t ended_at = 0;
  int32_t exit_value = 0;  // of an Exit, with all 32 bits
  Fault fault;             // of a Fault
  int signal = 0;          // of a Signal
  std::string failure;     // of a WriteFailed

  uint64_t interpreted_steps = 0;
  uint64_t frames = 0;
  uint64_t output_bytes = 0;
  uint64_t fetches = 0;         // MARS's `ic`, if they are counted
  bool registers_exact = true;  // false once fast code has run; memory is always exact
};

}  // namespace marsc::runtime
