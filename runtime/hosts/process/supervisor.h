// Decides when the run must stop, and when the engine must pause to let the runtime do its chores.
// Both engines watch one number, the Context's deadline, so neither needs a thread or a timer.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "runtime/hosts/process/options.h"
#include "runtime/machine/machine.h"
#include "runtime/os/signals.h"
#include "runtime/record/outcome.h"

namespace marsc::runtime {

using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::steady_clock::time_point;
inline Instant now() { return std::chrono::steady_clock::now(); }

// The end of --timeout, or the end of time.
Instant time_limit(const RunOptions& options);

// Thrown out of a syscall that was still waiting for input when the run ended.
struct Abandoned {};

class Supervisor {
 public:
  // A few milliseconds' worth for the interpreter.
  static constexpr uint64_t tick_steps = 1 << 21;

  Supervisor(Machine& machine, const RunOptions& options, Outcome& outcome);

  // The engine stops after the current instruction. The first reason given is the one that counts,
  // except that lost output is never passed off as a good ending.
  void end(Ending ending);
  void end_by_exit(int32_t value);
  void end_by_write_failure(std::string_view message);
  void end_by_signal(int signal);
  bool ended() const { return ended_; }
  // By a signal or the time limit, after which not even tidying up may take long.
  bool is_cut_short() const { return outcome_.signal != 0 || now() >= time_limit_; }

  // Turns a failure to write an output file into the run's ending.
  template <typename Write>
  void try_writing(Write write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      end_by_write_failure(error.what());
    }
  }

  // Ends the run if a signal has come or the time is up.
  void check();

  // Asks for a tick within so many steps. A tick cancels all requests.
  void tick_within(uint64_t steps);
  // Asks for one in a few milliseconds, at the speed seen lately. A compiled loop runs its fastest
  // version only if it will end before the deadline, so fast code wants many steps between ticks.
  void tick_soon();
  bool tick_is_due() const { return machine_.steps >= next_tick_; }
  void begin_tick();

  // Lets the engine run until this step or the next tick.
  void run_until(uint64_t step);
  // Has the engine pause as soon as it can, because the step of the next interrupt may have moved.
  void pause() { deadline_.store(0, std::memory_order_relaxed); }

  // How much of this output --max-output allows. Ends the run if not all.
  std::string_view allow_output(std::string_view bytes);

  // Waits until the descriptor can be read, but no longer than `longest`. A negative one never can.
  bool wait_to_read(int descriptor, Duration longest);
  // Reads what there is, waiting for as long as the run lasts. Negative after an error.
  std::ptrdiff_t read(int descriptor, std::span<char> buffer);
  // Gives 0, or the errno of the failure. Gives up on a stuck reader soon after the run has ended.
  int write(int descriptor, std::string_view bytes);

 private:
  bool wait_for(int descriptor, short events, Duration longest);
  bool wait_to_write(int descriptor);

  Machine& machine_;
  Outcome& outcome_;
  std::atomic<uint64_t>& deadline_;
  std::optional<EndingSignals> signals_;
  Instant time_limit_;
  uint64_t output_left_;
  uint64_t next_tick_ = 0;
  uint64_t steps_in_a_while_ = tick_steps;
  uint64_t timed_step_ = 0;
  Instant timed_instant_;
  bool ended_ = false;
};

}  // namespace marsc::runtime
