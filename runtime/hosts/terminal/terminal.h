// The user's terminal, held in raw mode and given back as it was: at the end of the scope, when
// the process is suspended and on a crash. (Every other signal ends the run in order, and so
// reaches the destructor.) A job in the background leaves it alone until it comes to the front.
#pragma once

#include <termios.h>

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/os/signals.h"

namespace marsc::runtime {

class Terminal {
 public:
  enum class Use : uint8_t { KeysOnly, FullScreen };
  struct Size {
    int columns;
    int rows;
  };

  // One at a time. Throws Unavailable.
  explicit Terminal(Use use);
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  Size size() const;
  // Whether what was drawn has been lost since the last call, to a resize or a suspension.
  bool was_disturbed() { return disturbed_.exchange(false); }

  // Waits for up to `longest`. Nothing once the terminal has gone away.
  std::optional<std::string> read(std::chrono::nanoseconds longest);
  // Does nothing while the terminal is not held.
  void draw(std::string_view text);

  // Gives the terminal back early; it can still be written to.
  void release();
  void write(std::string_view text);

 private:
  static void on_signal(int signal);
  void enter();
  void leave();
  void write_some(std::string_view& text);

  Use use_;
  int opened_ = -1;
  int input_;
  int output_;
  std::optional<termios> original_;
  std::atomic<bool> entered_ = false;
  std::atomic<bool> disturbed_ = false;
  std::optional<SignalHandlers> handlers_;
};

}  // namespace marsc::runtime
