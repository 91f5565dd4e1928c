// Signal handlers that last for a scope.
#pragma once

#include <csignal>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/machine/schedule.h"

namespace marsc::runtime {

// A signal that is being ignored, as under nohup, stays so. Handlers interrupt blocking calls.
class SignalHandlers {
 public:
  SignalHandlers(const std::vector<int>& signals, void (*handler)(int));
  ~SignalHandlers();
  SignalHandlers(const SignalHandlers&) = delete;
  SignalHandlers& operator=(const SignalHandlers&) = delete;

 private:
  std::vector<std::pair<int, struct sigaction>> previous_;
};

// Turns the signals that would kill the process into a request to stop, so that output is flushed,
// files are finished and the terminal is restored. A failed write gives an error, not a signal.
class EndingSignals {
 public:
  // A signal interrupts the schedule.
  explicit EndingSignals(Schedule& schedule);
  ~EndingSignals();

  // 0 for none. Call it at every tick: where signals cannot interrupt, it asks for the next.
  int received() const;
  void forget();

 private:
  struct Handlers;
  std::unique_ptr<Handlers> handlers_;
};

// Does what the signal would have done without a handler. A handler may call this.
void raise_unhandled(int signal);

}  // namespace marsc::runtime
