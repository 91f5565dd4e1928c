// Console input: from a recording, from standard input, or typed at the screen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/stage.h"

namespace marsc::runtime {

class Input {
 public:
  using Answer = std::optional<std::string>;  // nothing at the end of input

  Input(const RunOptions& options, Supervisor& supervisor, Output& output, Stage& stage)
      : options_(options), supervisor_(supervisor), output_(output), stage_(stage) {}

  // Without its line end.
  Answer read_line();
  // One key press from a terminal, and otherwise a whole line.
  Answer read_key();
  // Up to `size` bytes, for syscall 14.
  std::string read_bytes(size_t size);

  // On the desktop if the display is in a window, and otherwise on the console.
  void tell(DialogKind kind, const std::string& message);
  Answer confirm(const std::string& message);
  Answer ask(const std::string& message);

  // All so far, if the run is being recorded.
  const std::vector<Answer>& answers() const { return recorded_; }

 private:
  template <typename Read>
  Answer answer(Read read);
  Answer desktop_dialog(DialogKind kind, const std::string& message);
  bool is_typed() const;
  Answer typed_line();
  Answer typed_key();
  Answer stream_line();
  bool fill(size_t size);

  const RunOptions& options_;
  Supervisor& supervisor_;
  Output& output_;
  Stage& stage_;
  size_t replayed_ = 0;
  std::vector<Answer> recorded_;

  // SystemIO reads lines through a buffer of its own, which hides what it holds from syscall 14.
  std::string bytes_;
  std::string lines_;
  size_t next_line_ = 0;
  bool after_return_ = false;
};

}  // namespace marsc::runtime
