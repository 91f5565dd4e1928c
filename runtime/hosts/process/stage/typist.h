// Takes the screen's events, and gives each key to the keyboard or the console, whichever asks.
// Nothing else on the stage changes what the program computes.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/engine/session.h"
#include "runtime/hosts/process/descriptors.h"
#include "runtime/hosts/process/stage/viewer.h"
#include "runtime/live/typed_keys.h"

namespace marsc::runtime {

class Typist {
 public:
  Typist(Session& session, Supervisor& supervisor, Descriptors& descriptors, Output& output,
         const Viewer& viewer)
      : session_(session),
        supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output),
        viewer_(viewer) {}

  // These need a screen.
  void take_events(Duration longest);
  void take_events_if_due();
  void keyboard_polled();

  void key_interrupts_enabled() { keys_interrupt_ = true; }

  // Waits for a key from the screen, if `keys_wanted`, or else until `stream` can be read. Throws
  // NoAnswerYet if the run ends first.
  std::optional<char16_t> wait_for_input(int stream, bool keys_wanted);

 private:
  uint64_t elapsed_ms() const { return session_.clock().elapsed_ms(session_.machine().steps); }
  void hand_over_key(uint64_t last_look_ms);

  Session& session_;
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  const Viewer& viewer_;

  TypedKeys typed_;  // those that neither the keyboard nor the console has asked for yet
  Instant last_events_;
  uint64_t last_poll_ms_ = 0;
  bool keys_interrupt_ = false;
  bool reading_console_ = false;
};

}  // namespace marsc::runtime
