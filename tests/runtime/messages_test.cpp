// Run-time errors say their cause in plain words.
#include <doctest/doctest.h>

#include "tests/runtime/guest.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

struct Case {
  const char* source;
  const char* words;
};

constexpr Case cases[] = {
    {"li $t0, 1\n div $t1, $t0, $t2", "division by zero"},
    {"remu $t1, $t0, $t2", "division by zero"},
    {"lui $t0, 1\n mulo $t0, $t0, $t0", "the product does not fit"},
    {"break 3", "ran a `break`"},
    {"teq $0, $0", "trap instruction"},
    {"lui $t0, 0x7000\n add $t0, $t0, $t0", "use addu"},
    {"lui $t0, 0x8000\n sub $t0, $0, $t0", "use subu"},
    {"f: addi $sp, $sp, -8\n sw $ra, 0($sp)\n jal f", "stack overflow"},
    {"addi $sp, $sp, 0x1004", "stack underflow"},
    {"addiu $sp, $sp, 0x1004\n lw $ra, 0($sp)", "stack underflow"},
    {"main: jr $ra", "`main` returned instead of exiting"},
    {"lui $t0, 0x1234\n jr $t0", "jumped to 0x12340000, where there is no code"},
    {"la $t0, x + 2\n x: jr $t0", "not a multiple of 4"},
    {".data\n f: .word 0\n.text\n la $t0, f\n jr $t0", "Is a `.text` missing"},
    {".data\n a: .word 1, 2\n.text\n lw $t0, a + 6", "0x10010006 ('a' + 6), which is not a mul"},
    {".data\n .byte 1\n a: .space 8\n.text\n sh $0, a", "Put `.align 1` before 'a'"},
    {"sdc1 $f0, 0($sp)", "andi $sp, $sp, -8"},
    {"lw $t0, 4($t1)", "`la` loads the address"},
    {"li $a0, 7\n li $v0, 4\n syscall", "the syscall read from 0x00000007"},
    {"sw $0, 0x10400000", "past the end of the data segment"},
    {"sw $0, 0x0ffffff0", "gone negative"},
    {"sw $0, 0x30000000", "Data lies from 0x10000000"},
    {"x: lw $t0, x", "Variables belong after `.data`"},
    {"sw $0, 0x00654320", "in a text segment"},
    {"add.d $f1, $f2, $f4", "odd-numbered register"},
    {"li $v0, 99\n syscall", "there is no syscall 99"},
    {"li $v0, 5\n syscall", "asked for an integer, but the input was '1.5'"},
    {"li $v0, 6\n syscall\n syscall", "there is none left"},
    {"li $v0, 9\n lui $a0, 0x40\n syscall", "out of heap memory"},
    {"li $v0, 42\n syscall", "upper bound goes in $a1"},
    {"li $v0, 15\n li $a2, -1\n syscall", "the length in $a2 is -1"},
};

}  // namespace

TEST_CASE("each kind of error is explained, in the same words by both engines") {
  for (const auto& [source, words] : cases) {
    const Scratch scratch;
    scratch.write("main.asm", source);
    const auto run = [&](const char* engine) {
      return run_marsc({"run", "main.asm", "--engine", engine}, {"1.5\n", scratch.folder()});
    };
    const Finished interpreted = run("interpreter");
    CAPTURE(interpreted.err);
    CHECK(interpreted.status == 3);
    CHECK(contains(interpreted.err, words));
    CHECK(!contains(interpreted.err, "\x1b"));
    CHECK(run("native").err == interpreted.err);
  }
}

TEST_CASE("an error shows its line, and the call of the macro that it is in") {
  const Ran ran = Guest{".macro half %r\n\tdiv %r, %r, $t9  # \x1b[2J\n.end_macro\nhalf $t0"}.run();
  CHECK(ran.message ==
        "main.asm:3: run-time error: division by zero\n"
        "    3 | div %r, %r, $t9  # \ufffd[2J\n"
        "main.asm:5: note: in the macro called here\n"
        "    5 | half $t0\n");
  CHECK(ran.fault.mars_message == "break instruction executed; no code given.");
}

TEST_CASE("an error in code that the program wrote gives its address") {
  Guest guest{".data\n x: .word 0xffffffff\n.text\n la $t0, x\n jr $t0"};
  guest.settings.self_modifying = true;
  CHECK(guest.run().message ==
        "run-time error: undefined instruction (0xffffffff) at 0x10010000\n");
}

}  // namespace marsc::test
