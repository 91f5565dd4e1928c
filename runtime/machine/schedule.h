// Decides when the engine must hand control back. Both engines watch one number, the Context's
// deadline, so everything that wants their attention lowers that.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>

#include "runtime/machine/machine.h"
#include "runtime/machine/progress.h"

namespace marsc::runtime {

class Schedule {
 public:
  Schedule(const Machine& machine, Progress& progress)
      : machine_(machine), progress_(progress), deadline_(machine.memory.context().deadline) {}

  // The run ends after the current instruction. The first reason given is the one that counts.
  void end(Ending ending) {
    pause();
    if (progress_.ended) return;
    progress_.ended = true;
    progress_.ending = ending;
    progress_.ended_at = machine_.pc;
  }
  void end_by_exit(int32_t value) {
    progress_.exit_value = value;
    end(Ending::Exit);
  }
  bool ended() const { return progress_.ended; }

  // The session returns to its caller after the current instruction, for the caller to wait.
  void fall_asleep(uint32_t ms) {
    sleep_ms_ = ms;
    pause();
  }
  void wake() { sleep_ms_.reset(); }
  std::optional<uint32_t> sleep_ms() const { return sleep_ms_; }

  bool goes_on() const { return !ended() && !sleep_ms_; }

  // Asks for a call of World::tick within so many steps. A tick cancels all requests.
  void tick_within(uint64_t steps) {
    next_tick_ = std::min(next_tick_, machine_.steps + steps);
    if (next_tick_ < deadline_.load(std::memory_order_relaxed)) run_until(next_tick_);
  }
  // For a host that nothing can interrupt: asks for one within some tens of milliseconds at most.
  // A syscall may take a million times as long as another step.
  void tick_shortly() {
    tick_within(1 << 20);
    syscalls_until_tick_ = std::min<uint64_t>(syscalls_until_tick_, 64);
  }
  void count_syscall() {
    if (--syscalls_until_tick_ == 0) interrupt();
  }
  // Asks for one at once. This alone may be called by a signal handler or another thread.
  void interrupt() {
    interrupted_ = true;
    deadline_ = 0;
  }
  bool tick_is_due() const { return machine_.steps >= next_tick_ || interrupted_; }
  void begin_tick() {
    next_tick_ = syscalls_until_tick_ = unlimited;
    interrupted_ = false;
  }

  // Lets the engine run until this step or the next tick.
  void run_until(uint64_t step) {
    deadline_ = std::min(step, next_tick_);
    if (interrupted_) pause();  // the store may have undone `interrupt`'s
  }
  // Has the engine come back to the dispatcher as soon as it can.
  void pause() { deadline_.store(0, std::memory_order_relaxed); }
  bool is_paused() const { return deadline_.load(std::memory_order_relaxed) == 0; }

 private:
  const Machine& machine_;
  Progress& progress_;
  std::atomic<uint64_t>& deadline_;
  std::atomic<bool> interrupted_ = false;
  uint64_t next_tick_ = 0;
  uint64_t syscalls_until_tick_ = unlimited;
  std::optional<uint32_t> sleep_ms_;
};

}  // namespace marsc::runtime
