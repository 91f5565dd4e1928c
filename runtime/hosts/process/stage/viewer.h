// Opens a screen once the program needs one, and shows whole frames on it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "runtime/devices/bitmap.h"
#include "runtime/engine/session.h"
#include "runtime/hosts/host.h"
#include "runtime/hosts/process/output.h"

namespace marsc::runtime {

class Viewer {
 public:
  Viewer(const Session& session, const RunOptions& options, Output& output, Bitmap& bitmap);

  // Whether there is a screen, or may yet be one.
  bool is_active() const { return kind_ != ScreenKind::None; }
  Screen* screen() const { return screen_.get(); }
  std::function<void()> on_open;

  void start();
  // The program wants keys. Until it draws it gets only the terminal's, if there is a terminal.
  void open_for_keys();
  // Until there is a screen, at ticks.
  void look_for_picture();

  // Shows the picture as it stands, and gives the screen if there is one.
  Screen* present();
  // The picture is whole, and will stand until `time`.
  void end_frame(Instant time);
  // For a game with a delay loop, which has finished its frame when the picture stops changing.
  void refresh_when_still();
  // Shows even an unfinished picture if the program has been busy for long since `time`.
  void refresh_if_overdue(Instant time);

  // Closes the screen, unless it is a window that should stay up.
  std::shared_ptr<Screen> finish(Ending ending);

 private:
  bool is_waiting_to_open() const { return is_active() && (!screen_ || has_only_keys_); }
  bool display_is_stated() const;
  bool has_drawn();
  void open();
  void suggest_display_once();
  void refresh();

  const Session& session_;
  const RunOptions& options_;
  Output& output_;
  Bitmap& bitmap_;

  ScreenKind kind_;  // never Auto
  WindowOpener open_window_;
  std::shared_ptr<Screen> screen_;
  bool has_only_keys_ = false;
  Picture picture_;
  bool picture_is_new_ = false;
  Instant last_refresh_;
  uint64_t next_look_ = 0;         // a step
  uint64_t next_doubt_ms_ = 1000;  // when to see whether the program draws somewhere else
  bool display_suggested_ = false;
};

}  // namespace marsc::runtime
