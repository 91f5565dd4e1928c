#include "tests/hosts/game.h"

#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "tests/support/process.h"

namespace marsc::test {

Game::Game(std::string_view source) {
  const Finished built = run_marsc({"build", write("game.asm", source), "-o", binary()});
  REQUIRE_MESSAGE(built.status == 0, built.err);
}

const Game& painter() {
  static const Game game(R"(
        .data
  ask:  .asciiz "Number? "
        .text
        li    $t1, 0x3060c0
  fill: addu  $t2, $gp, $t0
        sw    $t1, ($t2)
        addiu $t0, $t0, 4
        blt   $t0, 4096, fill
        li    $t1, 0xff8000
        sw    $t1, ($gp)
        move  $s0, $gp
  turn: li    $a0, 16
        li    $v0, 32
        syscall
        lw    $t0, 0xffff0000
        beqz  $t0, turn
        lw    $s1, 0xffff0004
        addiu $s0, $s0, 4
        sw    $s1, ($s0)
        li    $v0, 30
        syscall
        sw    $a0, 2048($s0)
        li    $a0, 0
        li    $v0, 41
        syscall
        sw    $a0, 2560($s0)
        beq   $s1, 'q', quit
        beq   $s1, 'f', fault
        bne   $s1, 'n', tell
        la    $a0, ask
        li    $v0, 4
        syscall
        li    $v0, 5
        syscall
        addu  $s1, $v0, $v0
        sw    $s1, 3072($s0)
  tell: move  $a0, $s1
        li    $v0, 1
        syscall
        li    $a0, '\n'
        li    $v0, 11
        syscall
        j     turn
  fault: lw   $t0, ($zero)
  quit:
  )");
  return game;
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono;
  const auto limit = steady_clock::now() + 20s;
  while (!condition()) {
    if (steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

}  // namespace marsc::test
