// The display of MARS's Keyboard and Display tool (KeyboardAndDisplaySimulator.displayCharacter),
// as the escape sequences that make a terminal do the same.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace marsc::runtime {

class CharacterDisplay {
 public:
  // What to send for a word stored to the display; `text` is its low byte.
  std::string show(uint32_t word, std::string_view text);

  // To be told of all that is sent to the terminal.
  void follow(std::string_view text);
  // Takes the cursor below the text, so that what comes after the run does not overwrite it.
  std::string leave() const;

 private:
  bool has_moved_cursor_ = false;
  uint32_t row_ = 0;
  uint32_t lowest_row_ = 0;
};

}  // namespace marsc::runtime
