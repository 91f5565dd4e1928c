// Each kind of game, as the events that the Pacer would be told of.
#include "runtime/live/pacer.h"

#include <doctest/doctest.h>

#include "tests/runtime/guest.h"

namespace marsc::runtime {
namespace {

// The milliseconds owed for the last of many turns of a game's loop.
template <typename Turn>
int64_t steady_debt(Pacer pacer, Turn turn) {
  uint64_t steps = 0;
  for (int i = 0; i < 50; ++i) {
    pacer.take_debt();
    turn(pacer, steps);
  }
  return std::chrono::round<std::chrono::milliseconds>(pacer.debt()).count();
}

void compute(Pacer& pacer, uint64_t& steps) { pacer.on_tick(steps += 50'000); }
void poll(Pacer& pacer, uint64_t& steps) { pacer.on_keyboard_poll(steps += 50'000); }
auto poll_and_sleep(uint32_t ms) {
  return [ms](Pacer& pacer, uint64_t& steps) {
    poll(pacer, steps);
    pacer.on_keyboard_poll(steps += 5);
    pacer.on_sleep(steps += 5, ms);
  };
}

bool has_delay_loop(const char* source) {
  return habits_of(test::program_of(source)).has_delay_loop;
}

}  // namespace

TEST_CASE("a game that sleeps is not slowed, unless its sleep is too short to be its pace") {
  const Pacer pacer({}, {.sleeps = true, .has_delay_loop = true});
  CHECK(steady_debt(pacer, poll_and_sleep(16)) == 0);
  CHECK(steady_debt(pacer, poll_and_sleep(10)) == 20);
  CHECK(steady_debt(pacer, poll_and_sleep(1)) == 50);
}

TEST_CASE("a game with no pacing, or with delay loops, is held to MARS's pace") {
  CHECK(steady_debt({{}, {}}, poll) == 50);
  CHECK(steady_debt({{}, {.sleeps = true}}, poll) == 50);
  CHECK(steady_debt({{}, {.has_delay_loop = true}}, compute) == 50);
}

TEST_CASE("a computation runs flat out, also as the answer to a key") {
  CHECK(steady_debt({{}, {}}, compute) == 0);
  const auto answer_key = [](Pacer& pacer, uint64_t& steps) {
    for (int spin = 0; spin < 1000; ++spin) pacer.on_keyboard_poll(steps += 3);
    pacer.on_keyboard_poll(steps += 900'000);
  };
  CHECK(steady_debt({{}, {}}, answer_key) == 3);
}

TEST_CASE("a game that watches the clock pays for its spin and not for its drawing") {
  const auto watch_clock = [](Pacer& pacer, uint64_t& steps) {
    poll(pacer, steps);
    for (int spin = 0; spin < 1000; ++spin) pacer.on_clock_read(steps += 5);
  };
  CHECK(steady_debt({{}, {.reads_clock = true}}, watch_clock) == 5);
}

TEST_CASE("on the virtual clock, steps take time only where the game could miss it") {
  const Pacer pacer({}, {.sleeps = true, .reads_clock = true, .clock_counts_steps = true});
  CHECK(steady_debt(pacer, poll_and_sleep(16)) == 0);
  const auto show_time = [](Pacer& pacer, uint64_t& steps) {
    pacer.on_clock_read(steps += 450'000);
    pacer.on_sleep(steps += 5, 16);
  };
  CHECK(steady_debt(pacer, show_time) == 0);
  const auto sleep_the_rest = [](uint32_t work_ms) {
    return [work_ms](Pacer& pacer, uint64_t& steps) {
      pacer.on_clock_read(steps += 5);
      pacer.on_clock_read(steps += 1000 * work_ms);
      if (work_ms < 16) pacer.on_sleep(steps += 5, 16 - work_ms);
    };
  };
  CHECK(steady_debt(pacer, sleep_the_rest(10)) == 10);
  CHECK(steady_debt(pacer, sleep_the_rest(450)) == 15);
}

TEST_CASE("a chosen speed applies to every step") {
  CHECK(steady_debt({10'000'000, {.sleeps = true}}, poll_and_sleep(16)) == 5);
  CHECK(steady_debt({unlimited, {.has_delay_loop = true}}, poll) == 0);
}

TEST_CASE("a delay loop only counts") {
  CHECK(has_delay_loop("x: addi $t0, $t0, -1\n bnez $t0, x"));
  CHECK(has_delay_loop("x: subi $t0, $t0, 1\n nop\n bgt $t0, 0, x"));
  CHECK(has_delay_loop("x: beq $t0, 100000, y\n addu $t0, $t0, 1\n j x\n y:"));
  CHECK(!has_delay_loop("x: sw $0, ($t0)\n addi $t0, $t0, 1\n bnez $t0, x"));
  CHECK(!has_delay_loop("x: add $t1, $t1, $t2\n addi $t0, $t0, -1\n bnez $t0, x"));
  CHECK(!has_delay_loop("x: addi $t0, $t0, -10\n bgtz $t0, x"));
  CHECK(!has_delay_loop("x: j x"));
}

}  // namespace marsc::runtime
