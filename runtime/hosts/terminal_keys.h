// Turns the bytes that a terminal sends into the keys that MARS would see.
#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "runtime/hosts/host.h"

namespace marsc::runtime {

class TerminalKeys {
 public:
  // `bytes` are those of one read.
  std::vector<Event> decode(std::string_view bytes, std::chrono::steady_clock::time_point time);

 private:
  char16_t last_key_ = 0;
  std::chrono::steady_clock::time_point last_time_;
  int quick_repeats_ = 0;
};

// How many units the escape sequence at the front of `text` takes, if one begins there.
size_t escape_sequence_length(std::u16string_view text);

}  // namespace marsc::runtime
