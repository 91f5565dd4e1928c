// The part of a run that happens in real time: opening a screen once the program needs one, showing
// whole frames on it, taking keys from it, sounding notes, and all waiting.
//
// Everything is done on the guest's own thread, at its sleeps, at its polls and at ticks. Nothing
// here changes what the program computes, except through the KeyQueue.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "isa/program.h"
#include "runtime/devices/bitmap.h"
#include "runtime/devices/clock.h"
#include "runtime/devices/key_queue.h"
#include "runtime/hosts/host.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/pacer.h"

namespace marsc::runtime {

class Stage {
 public:
  Stage(const isa::Program& program, const RunOptions& options, const Machine& machine,
        Supervisor& supervisor, const Clock& clock, KeyQueue& keys, Output& output, Bitmap& bitmap);

  // What the program does. In a replay with no screen, each of these is one test.
  void keyboard_polled() {
    if (kind_ != ScreenKind::None) on_keyboard_poll();
  }
  void clock_read() {
    if (waits_) on_clock_read();
  }
  void sleep(uint32_t ms) {
    if (waits_) on_sleep(ms);
  }
  void play(const Note& note);
  void key_interrupts_enabled();

  void start();
  void tick();
  // Closes the screen, unless it is a window that should stay up.
  std::shared_ptr<Screen> finish(Ending ending);

  // For console input. Shows the picture as it stands, and gives the screen if there is one.
  Screen* present();
  // Waits for a key from the screen, if `keys_wanted`, or else until `stream` can be read.
  std::optional<char16_t> wait_for_input(int stream, bool keys_wanted);

 private:
  void on_keyboard_poll();
  void on_clock_read();
  void on_sleep(uint32_t ms);

  bool is_waiting_to_open() const { return kind_ != ScreenKind::None && !screen_; }
  void open_if_drawn();
  void open();
  void suggest_display_once();
  void refresh();
  void refresh_when_still();

  void pay_debt(bool at_end_of_frame);
  void wait_until(Instant time);
  void let_notes_end();
  void take_events(Duration longest);
  void hand_over_keys(uint64_t last_look_ms);

  const isa::Program& program_;
  const RunOptions& options_;
  const Machine& machine_;
  Supervisor& supervisor_;
  const Clock& clock_;
  KeyQueue& keys_;
  Output& output_;
  Bitmap& bitmap_;

  ScreenKind kind_;  // never Auto
  bool waits_;
  Pacer pacer_;
  Instant due_;  // the real time that the program has reached

  std::shared_ptr<Screen> screen_;
  Picture picture_;
  bool picture_is_new_ = false;
  Instant last_refresh_;
  Instant last_events_;
  uint64_t next_look_ = 0;         // a step
  uint64_t next_doubt_ms_ = 1000;  // when to see whether the program draws somewhere else
  bool display_suggested_ = false;

  std::deque<char16_t> typed_;  // keys that neither the keyboard nor the console has asked for yet
  uint64_t last_poll_ms_ = 0;
  bool keys_interrupt_ = false;
  bool reading_console_ = false;

  bool silent_;
  std::unique_ptr<Speaker> speaker_;
};

}  // namespace marsc::runtime
