// Standard output and standard error, for the program and for the runtime's notes.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runtime/hosts/host.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/supervisor.h"

namespace marsc::runtime {

class Output {
 public:
  Output(const RunOptions& options, Supervisor& supervisor)
      : options_(options), supervisor_(supervisor) {}

  // The program's. Buffered text goes out at the next tick, so that a killed run has shown it.
  void print(std::string_view bytes);
  void print_latin1(std::string_view characters);
  void print_error(std::string_view bytes);

  // The runtime's, on standard error. A note is one line, and is left out under `marsc mars`.
  void note(std::string_view message);
  void echo(std::string_view text);

  void flush();

  bool line_unfinished() const { return line_unfinished_; }

  // Offers all text to this screen first. Null ends that.
  void share_with(Screen* screen);

 private:
  void send(int stream, std::string_view bytes);

  const RunOptions& options_;
  Supervisor& supervisor_;
  Screen* screen_ = nullptr;
  std::string buffer_;
  std::array<std::string, 3> recent_;  // by stream, for a screen that opens later
  bool line_unfinished_ = false;
};

}  // namespace marsc::runtime
