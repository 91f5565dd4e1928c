// Standard output and standard error, for the program and for the runtime's notes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/hosts/host.h"
#include "runtime/hosts/process/descriptors.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/terminal/character_display.h"

namespace marsc::runtime {

class Output {
 public:
  Output(const RunOptions& options, Schedule& schedule, Supervisor& supervisor,
         Descriptors& descriptors)
      : options_(options),
        schedule_(schedule),
        supervisor_(supervisor),
        descriptors_(descriptors) {}

  // On standard output. Buffered text goes out at the next tick, so that a killed run has shown it.
  void print(std::string_view bytes);
  // The same for the character display, whose commands only a terminal is made to obey.
  void show_character(uint32_t word, std::string_view text);
  bool has_shown_characters() const { return obeys_commands_.has_value(); }
  // At the end of the run.
  void leave_character_display();
  // On standard error, at once.
  void echo(std::string_view text);

  // One line on standard error. None is given twice, and none at all under `marsc mars`.
  void note(std::string_view message);
  bool takes_notes() const;

  void flush();

  bool line_unfinished() const { return line_unfinished_; }

  // Offers all text to this screen first. Null ends that.
  void share_with(Screen* screen);

 private:
  void send(int stream, std::string_view bytes);

  const RunOptions& options_;
  Schedule& schedule_;
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Screen* screen_ = nullptr;
  std::optional<bool> obeys_commands_;
  CharacterDisplay character_display_;
  std::string buffer_;
  std::array<std::string, 3> recent_;  // by stream, for a screen that opens later
  std::vector<std::string> notes_;
  bool line_unfinished_ = false;
};

}  // namespace marsc::runtime
