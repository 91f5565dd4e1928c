// The keyboard, the character display and their interrupts, by the rules of docs/replay.md.
#include <doctest/doctest.h>

#include "tests/runtime/guest.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

constexpr const char* enable_keyboard = "lui $s0, 0xffff\n li $t0, 2\n sw $t0, 0($s0)\n";

// Prints Cause, the count in $s1 and the key.
constexpr const char* handler = R"(
.ktext 0x80000180
  mfc0 $k0, $13
  print $k0
  print $s1
  lw $k0, 4($s0)
  print $k0
  eret
)";

Guest with_keys(const std::string& source, std::vector<runtime::KeyPress> presses) {
  Guest guest{source};
  guest.options.keys = {.presses = std::move(presses), .interrupts = true};
  guest.options.max_steps = 20'000;
  return guest;
}

}  // namespace

TEST_CASE("the probe gives the trace and output that MARS gave") {
  const auto probe = [](const char* kind) { return source_path("tests/runtime/probe.") + kind; };
  for (const char* engine : {"interpreter", "native"}) {
    const Scratch scratch;
    const Finished run = run_marsc({"run", probe("asm"), "--engine", engine, "--seed", "7",
                                    "--keys", probe("keys"), "--trace", scratch.path("trace")});
    CHECK(run.out == read_file(probe("stdout")));
    CHECK(scratch.read("trace") == read_file(probe("trace")));
  }
}

TEST_CASE("where the display covers the device words, they are pixels until a key comes") {
  Guest guest = with_keys(R"(
    lui $s0, 0xffff
    li $t0, 0x45
    sw $t0, 0($s0)
    sw $t0, 12($s0)
    lw $t1, 4($s0)
    lw $t1, 0($s0)
    print $t1
    lw $t1, 8($s0)
    print $t1
    nap 5
    lw $t1, 4($s0)
    print $t1
    lw $t1, 0($s0)
    print $t1)",
                          {{5, 'a'}});
  CHECK(guest.run().out == "E0 1 97 0 ");
  guest.options.display = isa::parse_display("8x8:256x256@0xffff0000");
  CHECK(guest.run().out == "69 0 97 0 ");
  guest.options.display->base = 0xffff0008;
  CHECK(guest.run().out == "0 0 97 0 ");
  guest.options.display->base = 0xffff0010;
  CHECK(guest.run().out == "E0 1 97 0 ");
}

TEST_CASE("keys wait their turn, and reading the data word takes one") {
  const char* source = R"(
    lui $s0, 0xffff
    lw $t0, 0($s0)
    print $t0
    nap 5
    lw $t0, 0($s0)
    lw $t1, 4($s0)
    lw $t2, 4($s0)
    lw $t3, 0($s0)
    print $t0
    print $t1
    print $t2
    print $t3)";
  CHECK(with_keys(source, {{4, 'a'}, {5, 'b'}, {6, 'c'}}).run().out == "0 1 97 98 0 ");
}

TEST_CASE("the devices move with the layout, and are absent under MARS's command line") {
  Guest guest{"li $t0, 'x'\n sw $t0, 0x7f0c\n lw $t0, 0x7f08\n print $t0"};
  guest.settings.layout = isa::Layout::CompactDataAtZero;
  CHECK(guest.run().out == "x1 ");
  guest.options.as_mars = true;
  CHECK(guest.run().out == "0 ");
}

TEST_CASE("a key interrupts just before the first instruction that would see it due") {
  // Step 1000 is the first at 1 ms, and steps 4 to 999 are 498 turns of the loop.
  const std::string source = enable_keyboard + std::string("spin: addiu $s1, $s1, 1\n j spin");
  CHECK(with_keys(source + handler, {{1, 'a'}}).run().out == "256 498 97 ");
}

TEST_CASE("a key that falls due in a sleep or a handler interrupts straight afterwards") {
  const std::string source = enable_keyboard + std::string("nap 50\n li $s1, 1\n sys 10");
  CHECK(with_keys(source + handler, {{10, 'a'}, {20, 'b'}}).run().out == "256 0 97 256 0 98 ");
}

TEST_CASE("a key waits while Status forbids interrupts") {
  const std::string source = "mtc0 $0, $12\n" + std::string(enable_keyboard) +
                             "nap 50\n li $s1, 1\n mtc0 $s1, $12\n li $s1, 2\n sys 10";
  CHECK(with_keys(source + handler, {{10, 'a'}}).run().out == "256 1 97 ");
}

TEST_CASE("an interrupt does not part a branch from its delay slot") {
  Guest guest =
      with_keys(enable_keyboard + std::string("nop\n spin: j spin\n addiu $s1, $s1, 1") + handler,
                {{1, 'a'}});
  guest.settings.delayed_branching = true;
  CHECK(guest.run().out == "256 498 97 ");
}

TEST_CASE("without a handler, or without the script's consent, a key only waits to be polled") {
  const std::string source = enable_keyboard + std::string("nap 5\n lw $t0, 4($s0)\n print $t0\n");
  CHECK(with_keys(source, {{1, 'a'}}).run().out == "97 ");

  Guest guest = with_keys(source + handler, {{1, 'a'}});
  guest.options.keys->interrupts = false;
  const Ran ran = guest.run();
  CHECK(ran.out == "97 ");
  CHECK(contains(ran.err, "add the line `interrupts`"));
}

TEST_CASE("the character display interrupts the fifth instruction after a store") {
  std::string source =
      "lui $s0, 0xffff\n li $t0, 2\n sw $t0, 8($s0)\n li $t0, '>'\n sw $t0, 12($s0)";
  for (int i = 0; i < 8; ++i) source += "\n addiu $s1, $s1, 1";
  CHECK(Guest{source + handler}.run().out == ">512 4 0 ");
  CHECK(Guest{"mtc0 $0, $12\n" + source + handler}.run().out == ">");
}

TEST_CASE("a partial word is one access to a device, whichever bytes it reaches") {
  for (const std::string load : {"lwl", "lwr"}) {
    const Ran ran = with_keys("lui $s0, 0xffff\n" + load + " $t0, 1($s0)", {{0, 'a'}}).run();
    CHECK(ran.machine->word_at(0xffff0000) == 1);
  }
  const char* stores =
      "li $t0, 0x61626364\n swl $t0, 12($s0)\n swr $t0, 12($s0)\n swr $t0, 10($s0)";
  CHECK(Guest{std::string("lui $s0, 0xffff\n") + stores}.run().out == "ad");
}

TEST_CASE("a character display that is not enabled leaves its control word alone") {
  const std::string source = "lui $s0, 0xffff\n sw $t0, 12($s0)\n nop\n nop\n nop\n nop\n nop\n";
  CHECK(Guest{source + handler}.run().machine->word_at(0xffff0008) == 0);
}

TEST_CASE("the three bytes below the stack, on which MARS crashes, are an address error") {
  const Ran ran = Guest{"lbu $t0, 0x7fbffffe"}.run();
  CHECK(ran.fault.cause == runtime::cause::load);
  CHECK(ran.fault.address == 0x7fbffffe);
}

TEST_CASE("compiled code takes interrupts at the same steps as the interpreter") {
  const char* source = R"(
        lui $s0, 0xffff
        li $t0, 2
        sw $t0, 0($s0)
        sw $t0, 8($s0)
  work: addiu $s1, $s1, 1
        andi $t0, $s1, 2047
        bnez $t0, work
        nop
        sw $s2, 12($s0)
        li $a0, 7
        li $v0, 32
        j work
        syscall
  .ktext 0x80000180
        mfc0 $k0, $14
        addu $s3, $s3, $k0
        mul $s3, $s3, $s1
        sw $s3, 0($gp)
        lw $s2, 4($s0)
        eret
  )";
  std::string keys = "interrupts\n";
  for (int ms = 3; ms < 400; ms += 11) keys += std::to_string(ms) + " k\n";
  for (const char* branching : {"--mute", "--delayed-branching"}) {
    const Scratch scratch;
    const auto run = [&](const char* engine) {
      return run_marsc({"run", scratch.write("main.asm", source), branching, "--engine", engine,
                        "--keys", scratch.write("keys", keys), "--max-steps", "300000", "--trace",
                        "/dev/stdout"})
          .out;
    };
    const std::string interpreted = run("interpreter");
    CHECK(contains(interpreted, "kkk"));
    CHECK(run("native") == interpreted);
  }
}

}  // namespace marsc::test
