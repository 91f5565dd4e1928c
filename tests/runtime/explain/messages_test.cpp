// What a run-time error or a stop looks like, on screen and in a report, on every engine.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/runtime/guest.h"
#include "tests/support/cpp_compiler.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

// The first line of input chooses how to end. No register is used after its error, so that a
// compiler is free to drop all that the message does not show.
constexpr const char* endings = R"(.data
text:   .asciiz "hello"
.align 2
cases:  .word load, print, sum, divide, unbalanced, recurse, wander, spin, chatter, nap, store
.text
main:   li    $v0, 5
        syscall
        sll   $v0, $v0, 2
        lw    $s0, cases($v0)
        li    $s1, 1000
        jal   outer
        li    $v0, 10
        syscall
outer:  addi  $sp, $sp, -8
        sw    $ra, 4($sp)
        sw    $fp, 0($sp)
        move  $fp, $sp
warm:   addi  $sp, $sp, -4
        addi  $s1, $s1, -1
        bgtz  $s1, warm
        jal   choose
        move  $sp, $fp
        lw    $fp, 0($sp)
        lw    $ra, 4($sp)
        addi  $sp, $sp, 8
        jr    $ra
choose: jr    $s0
load:   lw    $t0, text
        lw    $t1, 4($t0)
        jr    $ra
print:  lw    $a0, text
        li    $v0, 4
        syscall
        jr    $ra
sum:    li    $t0, 1
double: add   $t0, $t0, $t0
        j     double
divide: addi  $t0, $s1, 7
        div   $t0, $t0, $s1
        jr    $ra
unbalanced: addi $sp, $sp, -4
        sw    $ra, 0($sp)
        jal   leak
        lw    $ra, 0($sp)
        jr    $ra
leak:   addi  $sp, $sp, -8
        jr    $ra
recurse: jal  deep
deep:   addi  $sp, $sp, -4096
        sw    $ra, 0($sp)
        jal   deep
wander: addi  $t3, $s1, 12
        jalr  $t3
spin:   addi  $t0, $t0, 3
        j     spin
chatter: addi $a0, $a0, 1
        li    $v0, 1
        syscall
        j     chatter
nap:    addi  $a0, $a0, 1
        li    $v0, 32
        syscall
        j     nap
store:  mtc1  $s1, $f4
        addi  $t0, $gp, 0
fill:   s.d   $f4, 0($t0)
        addi  $t0, $t0, 1024
        j     fill
)";

// In the order of its cases.
constexpr const char* told[] = {
    "main.asm:29: run-time error: load from 0x6c6c656c, which is not a valid address\n"
    "   29 | lw    $t1, 4($t0)\n"
    "      | $t0 = 0x6c6c6568 (1819043176)\n"
    "  in 'choose', called from main.asm:21\n"
    "  in 'outer', called from main.asm:11\n"
    "help: The address comes from the text \"hell\", which line 28 loaded from 'text'.",
    "$v0 = 4, $a0 = 0x6c6c6568",
    "$t0 = 0x40000000 (1073741824)\n  in 'choose'",
    "$t0 = 7, $s1 = 0\n  in 'choose'",
    "   45 | jr    $ra\n      | $ra = 0\n",
    "  in 'deep', called from main.asm:51 (1022 calls deep)\n  in 'deep', called from "
    "main.asm:48\n",
    "   53 | jalr  $t3\n      | $t3 = 12\n",
    "stopped at the step limit of 100000, before main.asm:5",
    "stopped at the output limit of 1000 bytes, at main.asm:58\n   58 | syscall\n"
    "      | $v0 = 1, $a0 = 370\n  in 'choose'",
    "stopped at the frame limit of 50, at main.asm:62\n   62 | syscall\n      | $v0 = 32, $a0 = "
    "50\n",
    "$t0 = 0x10400000, $f4 = 0.0\n",
};

// With a line of output once it is in the loop.
constexpr const char* spins = R"(main: jal f
f:    li $v0, 1
      syscall
spin: beq $t0, $zero, spin
)";

Finished shell(const Scratch& scratch, const std::string& script) {
  return run_process({"bash", "-c", script}, {"", scratch.folder(), {"MARSC=" MARSC_BINARY}});
}

}  // namespace

TEST_CASE("every engine tells each ending in the same words") {
  const Scratch scratch;
  scratch.write("main.asm", endings);
  REQUIRE(shell(scratch,
                "$MARSC build main.asm -o built && $MARSC build main.asm --emit cpp -o main.cpp")
              .status == 0);
  REQUIRE(compile_cpp({"g++", "-O1"}, scratch.path("main.cpp"), scratch.path("emitted")).err == "");

  for (size_t which = 0; which < std::size(told); ++which) {
    const auto run = [&](const std::string& command) {
      const std::string err =
          shell(scratch, "echo " + std::to_string(which) + " | " + command +
                             " --max-steps 100000 --max-output 1000 --max-frames 50 --screen none"
                             " --clock virtual --stats")
              .err;
      return err.substr(0, err.find("ending   "));
    };
    const std::string interpreted = run("$MARSC run main.asm --engine interpreter");
    CAPTURE(interpreted);
    CHECK(contains(interpreted, told[which]));
    CHECK(run("$MARSC run main.asm --engine native") == interpreted);
    CHECK(run("./built") == interpreted);
    CHECK(run("./emitted") == interpreted);
  }
}

TEST_CASE("the time limit and a signal say where the program was") {
  const Scratch scratch;
  scratch.write("main.asm", spins);
  const std::string place =
      ", before main.asm:4\n    4 | spin: beq $t0, $zero, spin\n      | $t0 = 0\n"
      "  in 'f', called from main.asm:1\n";
  for (const std::string engine : {"interpreter", "native"}) {
    const std::string run = "$MARSC run main.asm --report report --engine " + engine;
    // Job control, because a shell otherwise has its background commands ignore SIGINT.
    const auto signal = [&](const std::string& name) {
      shell(scratch, fmt::format("set -m; rm -f out; {} >out 2>err & until [ -s out ]; do sleep "
                                 "0.01; done; kill -{} $!; wait $!",
                                 run, name));
      return scratch.read("err");
    };
    CHECK(signal("INT") == "stopped by Ctrl-C" + place);
    CHECK(signal("TERM") == "stopped by SIGTERM" + place);
    CHECK(nlohmann::json::parse(scratch.read("report"))["place"]["line"] == 4);
  }
  CHECK(
      shell(scratch, "$MARSC run main.asm --engine interpreter --timeout 1 --report report").err ==
      "stopped at the time limit of 1 s" + place);
  CHECK(nlohmann::json::parse(scratch.read("report"))["place"]["line"] == 4);
}

TEST_CASE("a report has the place, its registers and the open calls") {
  const Scratch scratch;
  scratch.write("main.asm", "main: jal f\nf: li $ra, 8\njr $ra\n");
  CHECK(shell(scratch, "$MARSC run main.asm --report report").status == 3);
  const nlohmann::json report = nlohmann::json::parse(scratch.read("report"));
  CHECK(report["fault"]["pc"] == 8);
  CHECK(report["fault"]["line"] == 3);
  CHECK(report["help"] == "$ra was last set on line 2.");
  CHECK(report["place"] == nlohmann::json::parse(R"({
    "pc": 4194312, "file": "main.asm", "line": 3, "registers": {"$ra": 8},
    "calls": [{"routine": "f", "file": "main.asm", "line": 1, "count": 1}]})"));
}

TEST_CASE("a long list of calls loses its middle") {
  const std::string message =
      Guest{
          "jal even\n even: addi $sp, $sp, -4096\n sw $ra, ($sp)\n jal odd\n"
          "odd: addi $sp, $sp, -4096\n sw $ra, ($sp)\n jal even"}
          .run()
          .message;
  CAPTURE(message);
  CHECK(std::ranges::count(message, '\n') == 17);
  CHECK(contains(message, "main.asm:5\n  ... 1011 more calls ...\n  in 'odd'"));
  CHECK(contains(message,
                 "in 'even', called from main.asm:2\nhelp: 'even' has been called 512 times"));
}

TEST_CASE("a stop just after a jump to nowhere names the jump") {
  for (const bool delayed : {false, true}) {
    Guest guest{"li $t0, 5\n jr $t0\n nop"};
    guest.settings.delayed_branching = delayed;
    guest.options.max_steps = delayed ? 3 : 2;
    CHECK(guest.run().message.ends_with(", at main.asm:3\n    3 | jr $t0\n      | $t0 = 5\n"));
  }
}

TEST_CASE("an error shows its line, and the call of the macro that it is in") {
  const Ran ran = Guest{".macro half %r\n\tdiv %r, %r, $t9  # \x1b[2J\n.end_macro\nhalf $t0"}.run();
  CHECK(ran.message ==
        "main.asm:3: run-time error: division by zero\n"
        "    3 | div %r, %r, $t9  # \ufffd[2J\n"
        "      | $t0 = 0, $t9 = 0\n"
        "main.asm:5: note: in the macro called here\n"
        "    5 | half $t0\n"
        "help: Nothing sets $t9 before this line.\n");
  CHECK(ran.fault.mars_message == "break instruction executed; no code given.");
}

TEST_CASE("an error in code that the program wrote gives its address") {
  Guest guest{".data\n x: .word 0xffffffff\n.text\n la $t0, x\n jr $t0"};
  guest.settings.self_modifying = true;
  CHECK(guest.run().message ==
        "run-time error: undefined instruction (0xffffffff) at 0x10010000\n");
}

}  // namespace marsc::test
