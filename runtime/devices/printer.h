// What the program writes, held to the limit on its output.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "runtime/devices/world.h"
#include "runtime/machine/schedule.h"
#include "support/unicode.h"

namespace marsc::runtime {

class Printer {
 public:
  Printer(uint64_t limit, Progress& progress, Schedule& schedule, World& world)
      : limit_(limit), written_(progress.output_bytes), schedule_(schedule), world_(world) {}

  // As much of this as the limit allows. Ends the run if that is not all.
  std::string_view allow(std::string_view bytes) {
    if (bytes.size() > limit_ - written_) {
      bytes = bytes.substr(0, limit_ - written_);
      schedule_.end(Ending::OutputLimit);
    }
    written_ += bytes.size();
    return bytes;
  }

  void print(std::string_view bytes, Stream stream = Stream::Output) {
    world_.print(stream, allow(bytes));
  }

  void print_latin1(std::string_view characters) {
    if (std::ranges::all_of(characters, [](uint8_t byte) { return byte < 0x80; })) {
      print(characters);
    } else {
      print(latin1_to_utf8(characters));
    }
  }

  void show_character(uint32_t word) {
    const auto character = static_cast<char>(word);
    world_.show_character(word, allow(latin1_to_utf8({&character, 1})));
  }

 private:
  uint64_t limit_;
  uint64_t& written_;
  Schedule& schedule_;
  World& world_;
};

}  // namespace marsc::runtime
