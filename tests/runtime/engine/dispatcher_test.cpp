// The hand-over between engines, with a C++ function standing in for compiled code.
#include <doctest/doctest.h>

#include "isa/registers.h"
#include "tests/runtime/guest.h"

namespace marsc::test {
namespace {

using runtime::Ending;

constexpr uint32_t loop = 0x00400000;
constexpr uint8_t s0 = 16;
constexpr std::array<uint32_t, 1> entries = {loop};

// What `enter` stands for.
constexpr const char* counting = "loop: addiu $s0, $s0, 1\n li $v0, 32\n syscall\n j loop";

abi::Exit enter(abi::Context* context, uint64_t steps, uint32_t pc) {
  while (steps < context->deadline || context->services.poll(context, steps) == 0) {
    ++context->registers.general[s0];
    context->registers.general[isa::reg::v0] = 32;
    context->services.syscall(context, steps + 3, loop + 8);
    steps += 4;
  }
  return {steps, pc};
}

constexpr abi::CompiledCode code{.enter = enter, .entries = entries, .slack = 4, .precise = true};

}  // namespace

TEST_CASE("a step limit is exact wherever compiled code takes over") {
  for (uint64_t limit = 0; limit < 40; ++limit) {
    Guest guest{counting};
    guest.options.max_steps = limit;
    runtime::ReadyCode ready(code, limit % 7);
    const Ran ran = guest.run(&ready);
    CHECK(ran.ending == Ending::StepLimit);
    CHECK(ran.steps == limit);
    CHECK(ran.frames == (limit + 1) / 4);
    CHECK(ran.machine->registers().general[s0] == (limit + 3) / 4);
    CHECK(ran.machine->pc == loop + limit % 4 * 4);
    CHECK(ran.interpreted_steps <= 12);
  }
}

TEST_CASE("the frame limit ends compiled code inside its syscall") {
  Guest guest{counting};
  guest.options.max_frames = 5;
  std::vector<uint64_t> seen;
  guest.options.on_frame = [&](const runtime::Frame& frame) { seen.push_back(frame.steps); };
  runtime::ReadyCode ready(code);
  const Ran ran = guest.run(&ready);
  CHECK(ran.ending == Ending::FrameLimit);
  CHECK(seen == std::vector<uint64_t>{3, 7, 11, 15, 19});
  CHECK(ran.steps == 19);
  CHECK(ran.interpreted_steps == 0);
}

TEST_CASE("an exception from an observer passes compiled code and reaches the caller") {
  Guest guest{counting};
  guest.options.on_frame = [](const runtime::Frame&) { throw std::out_of_range("observer"); };
  runtime::ReadyCode ready(code);
  CHECK_THROWS_AS(guest.run(&ready), std::out_of_range);
}

TEST_CASE("code that declines to run does not stall the run") {
  abi::CompiledCode lazy = code;
  lazy.enter = [](abi::Context*, uint64_t steps, uint32_t pc) { return abi::Exit{steps, pc}; };
  Guest guest{counting};
  guest.options.max_frames = 3;
  runtime::ReadyCode ready(lazy);
  CHECK(guest.run(&ready).interpreted_steps == 11);
}

TEST_CASE("a source hears where the interpreter is stranded, and may offer better code") {
  struct Source : runtime::CodeSource {
    abi::CompiledCode offered{.enter = enter, .entries = {}, .slack = 4};
    uint32_t stranded = 0;
    Offer offer(uint64_t) override { return {.code = &offered}; }
    void stranded_at(uint32_t pc) override {
      stranded = pc;
      offered.entries = entries;
    }
  } source;
  Guest guest{counting};
  guest.options.max_frames = Source::stranded_steps / 4 + 100;
  const Ran ran = guest.run(&source);
  CHECK(source.stranded == loop);
  CHECK(ran.interpreted_steps == Source::stranded_steps);
  CHECK(!ran.registers_exact);
}

TEST_CASE("fetches are counted as MARS's `ic` counts them") {
  Guest guest{"nop\n nop"};
  guest.options.count_fetches = true;
  CHECK(guest.run().fetches == 3);
  guest.source = "teq $0, $0\n.ktext 0x80000180\n sys 10";
  CHECK(guest.run().fetches == 1);
  guest.source = "nop\n here: j here";
  guest.options.max_steps = 100;
  CHECK(guest.run().fetches == 2);
}

TEST_CASE("storing a zero makes a page part of a dump, and loading does not") {
  Guest guest{"sw $0, 0x10011000\n lw $t0, 0x10012000"};
  guest.options.track_writes = true;
  const Ran ran = guest.run();
  CHECK(ran.machine->dumped_word(0x10011ffc) == 0);
  CHECK(!ran.machine->dumped_word(0x10012000));
}

}  // namespace marsc::test
