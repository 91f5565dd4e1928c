// Holds a run to real time. It works out all the waiting that the program and the Pacer ask for,
// and uses those moments to have frames shown and keys taken. The host does the waiting.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/engine/session.h"
#include "runtime/live/key_feed.h"
#include "runtime/live/pacer.h"
#include "runtime/live/view.h"

namespace marsc::runtime {

class Timekeeper {
 public:
  class Host {
   public:
    virtual ~Host() = default;

    // Blocks, or has the session return. Either way the program is to do no more until then.
    virtual void wait_until(Instant due) = 0;
    // At each tick: takes the keys that have come, and sees to another tick in a few milliseconds.
    virtual void attend() = 0;
  };

  // `speed` is as in RunOptions.
  Timekeeper(Session& session, std::optional<uint64_t> speed, View& view, KeyFeed& keys,
             Host& host);

  // False in a replay with no screen, for which each of the next three is one test.
  bool keeps_time() const { return keeps_time_; }

  void keyboard_polled() {
    if (view_.is_active()) on_keyboard_poll();
  }
  void clock_read() {
    if (keeps_time_) on_clock_read();
  }
  void sleep(uint32_t ms) {
    if (keeps_time_) on_sleep(ms);
  }
  void key_interrupts_enabled();
  void tick();
  // As World::resumed. No time is owed for the steps so far.
  void resumed() { on_screen_open(); }

 private:
  uint64_t steps() const { return session_.machine().steps; }
  void on_screen_open();
  void on_keyboard_poll();
  void on_clock_read();
  void on_sleep(uint32_t ms);
  void pay_debt(bool at_end_of_frame);

  Session& session_;
  View& view_;
  KeyFeed& keys_;
  Host& host_;

  bool keeps_time_;
  Pacer pacer_;
  Instant due_;  // the real time that the program has reached
};

}  // namespace marsc::runtime
