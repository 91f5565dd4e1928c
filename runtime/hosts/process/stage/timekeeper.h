// Holds a run to real time. It does all the waiting that the program and the Pacer ask for, on the
// guest's own thread, and uses those moments to have frames shown and keys taken.
#pragma once

#include <cstdint>

#include "runtime/engine/session.h"
#include "runtime/hosts/process/stage/typist.h"
#include "runtime/hosts/process/stage/viewer.h"
#include "runtime/live/pacer.h"

namespace marsc::runtime {

class Timekeeper {
 public:
  Timekeeper(Session& session, const RunOptions& options, Supervisor& supervisor,
             Descriptors& descriptors, Output& output, Viewer& viewer, Typist& typist);

  // False in a replay with no screen, for which each of the next three is one test.
  bool keeps_time() const { return keeps_time_; }

  void keyboard_polled() {
    if (viewer_.is_active()) on_keyboard_poll();
  }
  void clock_read() {
    if (keeps_time_) on_clock_read();
  }
  void sleep(uint32_t ms) {
    if (keeps_time_) on_sleep(ms);
  }
  void key_interrupts_enabled();
  void tick();

 private:
  uint64_t steps() const { return session_.machine().steps; }
  void on_screen_open();
  void on_keyboard_poll();
  void on_clock_read();
  void on_sleep(uint32_t ms);
  void pay_debt(bool at_end_of_frame);
  void wait_until_due();

  Session& session_;
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  Viewer& viewer_;
  Typist& typist_;

  bool keeps_time_;
  Pacer pacer_;
  Instant due_;  // the real time that the program has reached
};

}  // namespace marsc::runtime
