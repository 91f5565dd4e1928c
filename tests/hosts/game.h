// Built binaries for the end-to-end tests, and a way to wait for what they do.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "tests/support/scratch.h"

namespace marsc::test {

class Game : public Scratch {
 public:
  explicit Game(std::string_view source);
  std::string binary() const { return path("game"); }
};

// Fills its 32x32 display with `sky`, and its top left unit with `corner`. Each key then shows, as
// the colour 0x0000KK, in the next unit of the top row, and its code is printed. `n` asks for a
// number and prints its double; `f` faults; `q` exits. It draws a random number for each key.
const Game& painter();
inline constexpr uint32_t sky = 0x3060c0, corner = 0xff8000;

// Waits until the condition holds. False if it still does not after a very long time.
bool eventually(const std::function<bool()>& condition);

}  // namespace marsc::test
