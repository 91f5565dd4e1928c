// Calls and returns, disciplined or not.
#include "tests/backend/compiled.h"

using namespace marsc;
using test::compile_and_compare;

TEST_CASE("recursion becomes a loop") {
  const auto result = compile_and_compare(R"(
        li $a0, 20
        jal fib
        move $a0, $v0
        li $v0, 1
        syscall
        li $v0, 10
        syscall
fib:    move $v0, $a0
        blt $a0, 2, done
        addi $sp, $sp, -12
        sw $ra, ($sp)
        sw $a0, 4($sp)
        addi $a0, $a0, -1
        jal fib
        sw $v0, 8($sp)
        lw $a0, 4($sp)
        addi $a0, $a0, -2
        jal fib
        lw $t0, 8($sp)
        add $v0, $v0, $t0
        lw $ra, ($sp)
        addi $sp, $sp, 12
done:   jr $ra)");
  CHECK(result.output == "6765");
  CHECK(result.passes.recursive_calls_looped == 2);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("a small routine is inlined into a loop") {
  const auto result = compile_and_compare(R"(
loop:   move $a0, $s0
        jal square
        addu $s1, $s1, $v0
        addi $s0, $s0, 1
        blt $s0, 100, loop
        move $a0, $s1
        li $v0, 17
        syscall
square: mul $v0, $a0, $a0
        jr $ra)");
  CHECK(result.outcome.exit_value == 328350);
  CHECK(result.passes.calls_inlined == 1);
}

TEST_CASE("a return into the middle of a pseudo-instruction finds $at as it was left") {
  const auto result = compile_and_compare(R"(
        jal skip
        li $a0, 0x12345678   # its lui is skipped
        li $v0, 34
        syscall
        li $v0, 10
        syscall
skip:   li $t0, 0x7abc0001
        addi $ra, $ra, 4
        jr $ra)");
  CHECK(result.output == "0x7abc5678");
}

TEST_CASE("calls that never return do not exhaust the host's stack") {
  const auto result = compile_and_compare(R"(
ping:   addi $s0, $s0, 1
        jal pong
pong:   beq $s0, 6000000, out
        jal ping
out:    move $a0, $s0
        li $v0, 17
        syscall)");
  CHECK(result.outcome.exit_value == 6'000'000);
  CHECK(result.interpreted_share() < 0.001);
}

TEST_CASE("a stale $ra goes back to compiled code") {
  const auto result = compile_and_compare(R"(
again:  jal first
        addi $s0, $s0, 1
        beq $s0, 5000, out
        j first              # returns to the line after the jal
out:    li $v0, 10
        syscall
first:  li $t0, 20
spin:   addi $t0, $t0, -1
        bnez $t0, spin
        jr $ra)");
  CHECK(result.outcome.ending == runtime::Ending::Exit);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("jump tables and calls through registers stay native") {
  const auto result = compile_and_compare(R"(
.data
cases:  .word one, two, three, four
calls:  .word twice, thrice
.text
loop:   andi $t0, $s0, 3
        sll $t0, $t0, 2
        lw $t0, cases($t0)
        jr $t0
one:    addiu $a0, $a0, 1
two:    addiu $a0, $a0, 2
three:  addiu $a0, $a0, 3
four:   andi $t0, $s0, 4
        lw $t9, calls($t0)
        jalr $t9
        addi $s0, $s0, 1
        blt $s0, 8, loop
        li $v0, 17
        syscall
twice:  sll $a0, $a0, 1
        jr $ra
thrice: mul $a0, $a0, 3
        jr $ra)");
  CHECK(result.outcome.exit_value == 12636);
  CHECK(result.passes.recursive_calls_looped == 0);
}

TEST_CASE("a delay slot runs after its branch has read its registers") {
  const auto result = compile_and_compare(R"(
        li $t0, 5
loop:   bnez $t0, loop
        addi $t0, $t0, -1
        jal leaf
        move $a0, $ra
        addu $a0, $a0, $t0
        li $v0, 17
        syscall
leaf:   jr $ra
        li $ra, 0)",
                                          {.delayed_branching = true});
  CHECK(result.outcome.exit_value == 0x00400014 - 1);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("routines that link in another register stay native") {
  const auto result = compile_and_compare(R"(
loop:   la $t1, first
        jalr $s7, $t1
        la $t1, second
        jalr $s7, $t1
        blt $a0, 300, loop
        li $v0, 17
        syscall
first:  addi $a0, $a0, 1
        jr $s7
second: addi $a0, $a0, 2
        jr $s7)");
  CHECK(result.outcome.exit_value == 300);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("an argument that every call agrees on is assumed, and any other still works") {
  const auto result = compile_and_compare(R"(
        li $a1, 10
        jal total
        la $t0, before
        addi $t0, $t0, 4     # a call that the source does not show
        li $a1, 100
        jalr $t0
        move $a0, $s0
        li $v0, 17
        syscall
before: jr $ra
total:  li $t0, 0
loop:   addi $t0, $t0, 1
        addu $s0, $s0, $t0
        blt $t0, $a1, loop
        jr $ra)");
  CHECK(result.passes.constants_assumed == 1);
  CHECK(result.outcome.exit_value == 55 + 5050);
}

TEST_CASE("an argument that differs between calls is not assumed") {
  const auto result = compile_and_compare(R"(
        li $a1, 10
        jal total
        li $a1, 100
        jal total
        li $v0, 10
        syscall
total:  li $t0, 0
loop:   addi $t0, $t0, 1
        blt $t0, $a1, loop
        jr $ra)");
  CHECK(result.passes.constants_assumed == 0);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("a constant is assumed across a call that seems to keep it, and tested all the same") {
  for (const auto& [meddling, total] : {std::pair("", 10), std::pair("sw $t0, 0($sp)", 20)}) {
    CAPTURE(meddling);
    const auto result = compile_and_compare(std::string(R"(
        li $s0, 10
        jal keep
        li $a0, 0
loop:   addi $a0, $a0, 1
        blt $a0, $s0, loop
        li $v0, 17
        syscall
keep:   addi $sp, $sp, -4
        sw $s0, 0($sp)
        li $s0, 1
        li $t0, 20
)") + meddling + R"(
        lw $s0, 0($sp)
        addi $sp, $sp, 4
        jr $ra)");
    CHECK(result.passes.constants_assumed == 1);
    CHECK(result.outcome.exit_value == total);
    CHECK(result.outcome.interpreted_steps == 0);
  }
}

TEST_CASE("a call through a register tries the routines by name, and reaches any other too") {
  const auto result = compile_and_compare(R"(
        la $s0, one
        la $s1, ten
again:  jalr $s0
        jalr $s1
        addi $t0, $s1, 4     # not a label
        jalr $t0
        addi $s2, $s2, 1
        blt $s2, 100, again
        li $v0, 17
        syscall
one:    addi $a0, $a0, 1
        jr $ra
ten:    addi $a0, $a0, 10
        addi $a0, $a0, 100
        jr $ra)");
  CHECK(result.passes.callees_named == 3);
  CHECK(result.passes.calls_inlined == 6);
  CHECK(result.outcome.exit_value == 100 * (1 + 110 + 100));
}

TEST_CASE("a case of a jump table can be called as well") {
  const auto result = compile_and_compare(R"(
        la $a1, joins
        jal choose
        la $a1, apart
        jal choose
        jalr $a1
        la $a1, joins
        jalr $a1
        li $v0, 17
        syscall
choose: beqz $a1, end
        jr $a1
joins:  addi $a0, $a0, 1
end:    jr $ra
apart:  addi $a0, $a0, 10
        jr $ra)");
  CHECK(result.outcome.exit_value == 22);
}
