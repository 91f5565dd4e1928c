// Built binaries, played on a real pseudo-terminal.
#include <doctest/doctest.h>

#include <csignal>

#include "tests/hosts/game.h"
#include "tests/hosts/pseudo_terminal.h"
#include "tests/support/process.h"

namespace marsc::test {
namespace {

// Plays with --record-keys, and checks that the recording alone gives the same trace.
void check_replay(const Game& game, const std::function<void(PseudoTerminal&)>& play) {
  const Scratch files;
  PseudoTerminal terminal(
      {game.binary(), "--record-keys", files.path("keys"), "--trace", files.path("live")});
  play(terminal);
  REQUIRE(terminal.status() >= 0);
  const Finished replay =
      run_process({game.binary(), "--keys", files.path("keys"), "--trace", files.path("again")});
  CHECK(replay.status == 0);
  CHECK(files.read("again") == files.read("live"));
}

}  // namespace

TEST_CASE("a game shows in the terminal, takes every key, and leaves its picture and text") {
  PseudoTerminal terminal({painter().binary()});
  CHECK(terminal.shows_pixel(0, 0, corner));
  CHECK(terminal.shows_pixel(31, 31, sky));
  terminal.type("aa\x1b[Ab");
  CHECK(terminal.shows_pixel(2, 0, 'a'));
  CHECK(terminal.shows_pixel(3, 0, 'b'));
  CHECK(terminal.shows_text("98"));
  terminal.type("q");
  CHECK(terminal.status() == 0);
  CHECK(terminal.is_restored());
  const std::string after = terminal.bytes().substr(terminal.bytes().find("\x1b[?1049l"));
  CHECK(after.find("38;2;255;128;0m") != std::string::npos);
  CHECK(after.ends_with("97\r\n97\r\n98\r\n"));
}

TEST_CASE("true colour is sent only to a terminal that announces it") {
  const std::pair<std::vector<std::string>, bool> cases[] = {
      {{"COLORTERM=24bit"}, true},
      {{"COLORTERM=", "TERM=xterm-direct"}, true},
      {{"COLORTERM=", "TERM=xterm-256color"}, false},
      {{"COLORTERM=truecolor", "TERM=screen", "STY=1.pts-0.host"}, false}};
  for (const auto& [environment, announced] : cases) {
    PseudoTerminal terminal({painter().binary(), "--max-frames", "3"}, environment);
    REQUIRE(terminal.status() == 0);
    CHECK((terminal.bytes().find("8;2;") != std::string::npos) == announced);
    CHECK((terminal.bytes().find("\x1b[38;5;208m") != std::string::npos) == !announced);
  }
}

TEST_CASE("a prompt and the line being typed show beside the picture") {
  PseudoTerminal terminal({painter().binary()});
  REQUIRE(terminal.shows_pixel(0, 0, corner));
  terminal.type("n");
  REQUIRE(terminal.shows_text("Number?"));
  terminal.type(
      "129\x7f"
      "3");
  CHECK(terminal.shows_text("Number? 123"));
  terminal.type("\r");
  CHECK(terminal.shows_text("246"));
  CHECK(terminal.shows_pixel(0, 0, corner));
}

TEST_CASE("a prompt printed before the screen opened is still seen") {
  const Game game(R"(
    .data
    ask: .asciiz "Level? "
    .text
    la $a0, ask
    li $v0, 4
    syscall
    li $t0, 0xff0000
    sw $t0, ($gp)
    li $v0, 5
    syscall)");
  PseudoTerminal terminal({game.binary()});
  REQUIRE(terminal.shows_pixel(0, 0, 0xff0000));
  terminal.type("3");
  CHECK(terminal.shows_text("Level? 3"));
}

TEST_CASE("the picture follows the terminal's size") {
  PseudoTerminal terminal({painter().binary()});
  REQUIRE(terminal.shows_pixel(0, 0, corner));
  terminal.resize(100, 40);
  CHECK(terminal.shows_pixel(1, 1, corner));
  CHECK(terminal.shows_pixel(63, 63, sky));
  terminal.resize(60, 8);
  CHECK(terminal.shows_text("Shrunk to fit"));
  CHECK(terminal.shows_pixel(15, 15, sky));
}

TEST_CASE("the terminal is restored however the run ends") {
  PseudoTerminal terminal({painter().binary()});
  REQUIRE(terminal.shows_pixel(0, 0, corner));
  REQUIRE(terminal.is_raw());
  SUBCASE("a fault") {
    terminal.type("f");
    CHECK(terminal.status() == 3);
    CHECK(terminal.prints("\x1b[1;31mrun-time error"));
  }
  SUBCASE("Ctrl-C") {
    terminal.type("\x03");
    CHECK(terminal.status() == 128 + SIGINT);
  }
  SUBCASE("SIGTERM during a read") {
    terminal.type("n");
    REQUIRE(terminal.shows_text("Number?"));
    terminal.signal(SIGTERM);
    CHECK(terminal.status() == 128 + SIGTERM);
  }
  CHECK(terminal.is_restored());
}

TEST_CASE("redirected output stays the program's alone") {
  const Scratch files;
  PseudoTerminal terminal(
      {"sh", "-c", "exec \"$0\" > \"$1\"", painter().binary(), files.path("out")});
  REQUIRE(terminal.shows_pixel(0, 0, corner));
  terminal.type("aq");
  CHECK(terminal.status() == 0);
  CHECK(files.read("out") == "97\n");
}

TEST_CASE("a console program gets no screen, and reads a character without Enter") {
  const Game game(R"(
    li $t0, 12345
    sw $t0, ($gp)
    li $v0, 12
    syscall
    move $a0, $v0
    li $v0, 1
    syscall)");
  PseudoTerminal terminal({game.binary()});
  REQUIRE(eventually([&] { return terminal.is_raw(); }));
  terminal.type("x");
  CHECK(terminal.status() == 0);
  CHECK(terminal.bytes() == "x120");
  CHECK(terminal.is_restored());
}

TEST_CASE("a computation that never pauses is seen as it goes") {
  const Game game("li $t0, 0xff0000\n sw $t0, ($gp)\n spin: mul $t1, $t1, $t0\n j spin");
  PseudoTerminal terminal({game.binary()});
  CHECK(terminal.shows_pixel(0, 0, 0xff0000));
}

TEST_CASE("without a window, the game falls back on the terminal and says so once") {
  PseudoTerminal terminal({painter().binary()}, {"DISPLAY=none", "SDL_VIDEODRIVER=missing"});
  CHECK(terminal.shows_pixel(0, 0, corner));
  CHECK(terminal.bytes().starts_with("note: no window can open"));
  // The screen shows it again beside the picture, but the terminal's history has it once.
  terminal.type("q");
  CHECK(terminal.status() == 0);
  const std::string& bytes = terminal.bytes();
  CHECK(bytes.find("note:", 1) > bytes.find("\x1b[?1049h"));
  CHECK(bytes.rfind("note:") < bytes.rfind("\x1b[?1049l"));
}

TEST_CASE("a recorded session replays to the same trace") {
  const auto play = [](PseudoTerminal& terminal) {
    REQUIRE(terminal.shows_pixel(0, 0, corner));
    terminal.type("ab");
    REQUIRE(terminal.shows_pixel(2, 0, 'b'));
    terminal.type("n");
    REQUIRE(terminal.shows_text("Number?"));
    terminal.type("21\r");
    REQUIRE(terminal.shows_text("42"));
  };
  for (const char* ending : {"q", "\x03", "n"}) {
    check_replay(painter(), [&](PseudoTerminal& terminal) {
      play(terminal);
      terminal.type(ending);
      if (*ending != 'n') return;
      REQUIRE(terminal.shows_pixel(4, 0, 'n'));
      terminal.signal(SIGTERM);
    });
  }
}

TEST_CASE("a game with heavy frames is not slowed by recording") {
  // At the virtual clock's pace these frames would take 45 s, which is more than a test waits.
  const Game game(R"(
    frame: li    $t0, 150000
    work:  addiu $t1, $t1, 1
           addiu $t0, $t0, -1
           bgtz  $t0, work
           lw    $t2, 0xffff0000
           li    $a0, 16
           li    $v0, 32
           syscall
           addiu $s0, $s0, 1
           blt   $s0, 100, frame)");
  check_replay(game, [](PseudoTerminal&) {});
}

TEST_CASE("a recorded session with interrupts replays to the same trace") {
  const Game game(R"(
          li    $t0, 2
          sw    $t0, 0xffff0000
    spin: addiu $s1, $s1, 1
          bne   $k0, 'q', spin
    .ktext 0x80000180
          lui   $k1, 0xffff
          lw    $k0, 4($k1)
          sw    $k0, ($gp)
          sw    $s1, 128($gp)
          addiu $gp, $gp, 4
          eret)");
  check_replay(game, [](PseudoTerminal& terminal) {
    REQUIRE(eventually([&] { return terminal.is_raw(); }));
    terminal.type("ab");
    REQUIRE(terminal.shows_pixel(1, 0, 'b'));
    terminal.type("q");
  });
}

}  // namespace marsc::test
