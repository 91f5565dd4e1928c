// Programs for MARS's Keyboard and Display tool, on a real pseudo-terminal.
#include <doctest/doctest.h>

#include <thread>

#include "tests/hosts/game.h"
#include "tests/hosts/pseudo_terminal.h"
#include "tests/support/process.h"

namespace marsc::test {
namespace {

std::string show(std::initializer_list<uint32_t> words) {
  std::string source;
  for (const uint32_t word : words) {
    source += "li $t1, " + std::to_string(word) + "\nsw $t1, 0xffff000c\n";
  }
  return source;
}

constexpr uint32_t clear = 12;
constexpr uint32_t place(uint32_t column, uint32_t row) { return column << 20 | row << 8 | 7; }

const std::string placed_text = show({'x', clear, 'y', place(5, 2), '@', '#', place(1, 0), '!'});
const std::string wait_for_key = "wait: lw $t0, 0xffff0000\nbeqz $t0, wait\n";

// Shows each key, at one for every sleep, until `q`.
std::string echo_every(int ms) {
  return "again: li $a0, " + std::to_string(ms) + "\nli $v0, 32\nsyscall\n" + wait_for_key +
         "lw $t1, 0xffff0004\nsw $t1, 0xffff000c\nbne $t1, 'q', again\n";
}

}  // namespace

TEST_CASE("the character display clears and places its cursor on a plain terminal") {
  const Game game(placed_text + wait_for_key);
  PseudoTerminal terminal({game.binary()});
  REQUIRE(terminal.shows_text("!"));
  CHECK(terminal.rows() == std::vector<std::string>{" !", "", "     @#"});
  terminal.type("q");
  CHECK(terminal.status() == 0);
  CHECK(terminal.bytes().ends_with("\x1b[3;1H\r\n"));
  CHECK(terminal.bytes().find_first_of("\a\f") == std::string::npos);
}

TEST_CASE("it does the same beside the picture, and leaves the text as it stood") {
  const Game game(placed_text + wait_for_key);
  PseudoTerminal terminal({game.binary(), "--screen", "terminal"});
  REQUIRE(terminal.shows_text("!"));
  const std::string picture(34, ' ');
  CHECK(terminal.rows()[0].starts_with(picture + " !"));
  CHECK(terminal.rows()[2].starts_with(picture + "     @#"));
  terminal.type("q");
  CHECK(terminal.status() == 0);
  CHECK(terminal.bytes().ends_with("\x1b[?1049l !\r\n\r\n     @#\r\n"));
}

TEST_CASE("a pipe gets the low bytes as they are") {
  CHECK(run_process({Game(placed_text).binary()}).out == "x\fy\a@#\a!");
}

TEST_CASE("a text-only program takes its keys from the terminal, and opens no screen") {
  const Game game("li $t0, 77\nsw $t0, ($gp)\n" + show({'>'}) + echo_every(1));
  // Trying to open a window would give a note.
  PseudoTerminal terminal({game.binary()}, {"DISPLAY=none", "SDL_VIDEODRIVER=missing"});
  REQUIRE(eventually([&] { return terminal.is_raw(); }));
  const std::string text = "all   of it " + std::string(40, '=') + "q";
  terminal.type(text);
  CHECK(terminal.status() == 0);
  CHECK(terminal.bytes() == ">" + text);
  CHECK(terminal.is_restored());
}

TEST_CASE("a game that waits for a key before it draws gets its screen then") {
  const Game game(wait_for_key + "li $t0, 5\nsw $t0, ($gp)\nspin: lw $t0, 0xffff0000\nj spin");
  PseudoTerminal terminal({game.binary()});
  REQUIRE(eventually([&] { return terminal.is_raw(); }));
  terminal.type("s");
  CHECK(terminal.shows_pixel(0, 0, 5));
  terminal.type("\x03");
  CHECK(terminal.is_restored());
}

TEST_CASE("a held key does not pile up behind a slow reader") {
  const Game game("lw $t0, 0xffff0000\n" + echo_every(500));
  PseudoTerminal terminal({game.binary()});
  REQUIRE(eventually([&] { return terminal.is_raw(); }));
  for (int repeat = 0; repeat < 18; ++repeat) {
    terminal.type("j");
    std::this_thread::sleep_for(std::chrono::milliseconds(83));
  }
  const size_t at_release = terminal.bytes().size();
  terminal.type("q");
  CHECK(terminal.status() == 0);
  CHECK(terminal.bytes().size() - at_release <= std::string("jjq").size());
}

}  // namespace marsc::test
