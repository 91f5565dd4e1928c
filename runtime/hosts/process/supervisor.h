// Ends a run for the process's reasons: a signal, the time limit, or output that cannot be written.
#pragma once

#include <optional>
#include <stdexcept>
#include <string_view>

#include "runtime/engine/session.h"
#include "runtime/hosts/process/options.h"
#include "runtime/os/alarm.h"
#include "runtime/os/signals.h"
#include "runtime/os/time.h"

namespace marsc::runtime {

// The end of --timeout, or the end of time.
Instant time_limit(const RunOptions& options);

class Supervisor {
 public:
  Supervisor(Session& session, const RunOptions& options);

  // Unlike other reasons, these replace a good ending: lost output is never passed off as one.
  void end_by_write_failure(std::string_view message);
  void end_by_signal(int signal);
  // The signal that has come no longer ends the run.
  void forget_signal() {
    if (signals_) signals_->forget();
  }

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
  void tick();
  // Asks for a tick within a few milliseconds, whatever the program does.
  void tick_soon();

  bool ended() const { return progress_.ended; }
  Instant limit() const { return limit_; }
  bool may_be_cut_short() const { return progress_.signal != 0 || limit_ != Instant::max(); }
  // By a signal or the time limit, after which not even tidying up may take long.
  bool is_cut_short() const { return progress_.signal != 0 || now() >= limit_; }

 private:
  Schedule& schedule_;
  Progress& progress_;
  Instant limit_;
  Alarm alarm_;
  std::optional<EndingSignals> signals_;
};

}  // namespace marsc::runtime
