// Interrupts a run at a moment of real time. No count of steps could stand in for that, since one
// step may take a nanosecond and the next a millisecond.
#pragma once

#include <memory>

#include "runtime/machine/schedule.h"
#include "runtime/os/time.h"

namespace marsc::runtime {

// Costs nothing until it is first set, which must be done by the thread that runs the session.
class Alarm {
 public:
  explicit Alarm(Schedule& schedule);
  ~Alarm();
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Makes sure of a tick by then. Throws std::system_error.
  void ring_by(Instant time);

 private:
  struct Timer;

  Schedule& schedule_;
  std::unique_ptr<Timer> timer_;
};

}  // namespace marsc::runtime
