// Finding a game, and playing it on a chosen engine.
#pragma once

#include <doctest/doctest.h>

#include <array>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {

inline const std::array<std::string, 2> engines = {"interpreter", "native"};

inline std::string game_folder(const std::string& game) { return source_path("asm-games/" + game); }

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// Returns the lines that the game printed. It must end with status 0.
inline std::vector<std::string> play(const std::string& game, const std::string& engine,
                                     const std::string& input) {
  const Finished finished = run_marsc(
      {"run", game_folder(game), "--engine", engine, "--clock", "virtual", "--screen", "none"},
      {.input = input});
  REQUIRE_MESSAGE(finished.status == 0, finished.err);
  return lines_of(finished.out);
}

}  // namespace marsc::test
