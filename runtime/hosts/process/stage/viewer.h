// Opens a screen once the program needs one, and shows whole frames on it.
#pragma once

#include <memory>

#include "runtime/hosts/host.h"
#include "runtime/hosts/process/output.h"
#include "runtime/live/view.h"

namespace marsc::runtime {

class Viewer final : public View {
 public:
  Viewer(const Session& session, const RunOptions& options, Output& output, Bitmap& bitmap);

  bool is_active() const override { return kind_ != ScreenKind::None; }
  bool is_open() const override { return screen_ != nullptr; }
  Screen* screen() const { return screen_.get(); }

  void start();
  // The program wants keys. Until it draws it gets only the terminal's, if there is a terminal.
  void open_for_keys() override;

  // Shows the picture as it stands, and gives the screen if there is one.
  Screen* present();
  // Closes the screen, unless it is a window that should stay up.
  std::shared_ptr<Screen> finish(Ending ending);

 private:
  bool is_waiting_to_open() const { return is_active() && (!screen_ || has_only_keys_); }
  bool display_is_stated() const;
  bool has_drawn();
  std::shared_ptr<Screen> open_terminal(bool shows_picture) const;
  void open();
  void open_if_drawn() override;
  void show(const Picture& picture) override { screen_->show(picture); }
  void note(std::string_view message) override { output_.note(message); }

  const RunOptions& options_;
  Output& output_;

  ScreenKind kind_;  // never Auto
  WindowOpener open_window_;
  std::shared_ptr<Screen> screen_;
  bool has_only_keys_ = false;
};

}  // namespace marsc::runtime
