// The display and the source in the bottom rows of the terminal, while the prompt and the program's
// text scroll in the rows above.
#pragma once

#include <functional>
#include <optional>

#include "runtime/hosts/host.h"
#include "runtime/hosts/terminal/canvas.h"
#include "runtime/hosts/terminal/terminal.h"
#include "runtime/os/time.h"

namespace marsc::driver {

class Panel final : public runtime::Screen {
 public:
  // Gives so many lines to put beside the picture.
  using Caption = std::function<std::string(int lines)>;

  Panel() = default;
  ~Panel() override;
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;

  // The panel as a screen, until the result is dropped. Throws Unavailable.
  std::shared_ptr<Screen> open(bool shows_picture);
  // The program runs, and may have the keyboard.
  void run();
  // The program stands still. Brings the panel up to date, and leaves the keyboard to the prompt.
  void rest(Caption caption);

  void show(const runtime::Picture& picture) override;
  std::vector<runtime::Event> wait(std::chrono::nanoseconds longest) override;
  bool has_taken(int stream) const override;

 private:
  runtime::Terminal& terminal();
  void paint();
  std::string make_room(runtime::Terminal::Size size, int height);

  bool shows_picture_ = false;
  runtime::Picture picture_;
  Caption caption_;
  runtime::Instant running_since_;
  std::unique_ptr<runtime::Terminal> terminal_;
  runtime::Terminal::Size size_ = {0, 0};
  int height_ = 0;  // in rows, of what is on the terminal
  std::optional<runtime::Canvas> shown_;
};

}  // namespace marsc::driver
