// Takes the screen's events, and gives each key to the keyboard or the console, whichever asks.
// Nothing else on the stage changes what the program computes.
#pragma once

#include <optional>

#include "runtime/engine/session.h"
#include "runtime/hosts/process/descriptors.h"
#include "runtime/hosts/process/stage/viewer.h"
#include "runtime/live/key_feed.h"

namespace marsc::runtime {

class Typist {
 public:
  Typist(Session& session, Supervisor& supervisor, Descriptors& descriptors, Output& output,
         const Viewer& viewer, KeyFeed& keys)
      : session_(session),
        supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output),
        viewer_(viewer),
        keys_(keys) {}

  // These need a screen.
  void take_events(Duration longest);
  void take_events_if_due();
  void hold_events();  // the keys wait, because the program stands still

  // Waits for a key from the screen, if `keys_wanted`, or else until `stream` can be read. Throws
  // NoAnswerYet if the run ends first.
  std::optional<char16_t> wait_for_input(int stream, bool keys_wanted);

 private:
  Session& session_;
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  const Viewer& viewer_;
  KeyFeed& keys_;

  Instant last_events_;
  bool reading_console_ = false;
};

}  // namespace marsc::runtime
