// Stack slots and labelled variables are read from registers, whatever else reaches their memory.
#include <fmt/core.h>

#include "tests/backend/compiled.h"

namespace marsc::test {
namespace {

// The program ends with $a0 as its result. `stack` is where $sp begins, hidden from the compiler.
Compiled with_variables(std::string_view code, const isa::Settings& settings = {}) {
  return compile_and_compare(fmt::format(R"(
.data
x:      .word 1
to_x:   .word x
stack:  .word 0x7fffeffc
.text
{}
out:    li $v0, 17
        syscall)",
                                         code),
                             settings);
}

// Fills 100 words from `first`, with its counter at 0($sp) and its pointer at 4($sp).
std::string fill_from(std::string_view first) {
  return fmt::format(R"(
        addiu $sp, $sp, -8
        {}
        sw $t0, 4($sp)
        sw $zero, 0($sp)
test:   lw $a0, 0($sp)
        bge $a0, 100, out
        lw $t0, 4($sp)
        li $t1, 1000
        sw $t1, 0($t0)
        addiu $t0, $t0, 4
        sw $t0, 4($sp)
        lw $t0, 0($sp)
        addi $t0, $t0, 1
        sw $t0, 0($sp)
        j test)",
                     first);
}

TEST_CASE("a loop that counts in a stack slot is a counted loop") {
  const Compiled result = with_variables(fill_from("move $t0, $gp"));
  CHECK(result.passes.loads_cached >= 3);
  CHECK(result.passes.loops_versioned == 1);
  CHECK(result.outcome.exit_value == 100);
}

TEST_CASE("a loop that fills its way over its own counter sees that") {
  const Compiled result = with_variables(fill_from("lw $t0, stack\naddiu $t0, $t0, -48"));
  CHECK(result.outcome.exit_value == 1001);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("a fault in a loop finds the slots as the last iteration left them") {
  const Compiled result = with_variables(fill_from("li $t0, 0x103fffe0"));
  CHECK(result.faults_at(0x10400000));
  CHECK(result.outcome.machine->word_at(0x7fffeff4) == 8);
}

TEST_CASE("a store of any size through a hidden pointer reaches a slot") {
  const auto after = [](std::string_view store) {
    const Compiled result = with_variables(fmt::format(R"(
        lw $t0, stack
        li $t1, -1
        mtc1 $t1, $f1
        sw $zero, 0($sp)
        {}
        lw $a0, 0($sp))",
                                                       store));
    CHECK(result.passes.loads_cached == 1);
    return static_cast<uint32_t>(result.outcome.exit_value);
  };
  CHECK(after("sw $t1, 0($t0)") == 0xffffffff);
  CHECK(after("sb $t1, 3($t0)") == 0xff000000);
  CHECK(after("sdc1 $f0, -4($t0)") == 0xffffffff);
  CHECK(after("swr $t1, 2($t0)") == 0xffff0000);
  CHECK(after("sw $t1, 4($t0)") == 0);
  CHECK(after("sb $t1, -1($t0)") == 0);
}

TEST_CASE("a labelled variable is read again after a store that may have reached it") {
  const Compiled result = with_variables(R"(
        lw $t0, to_x
again:  lw $t1, x
        lw $t2, x
        add $t1, $t1, $t2
        sw $t1, 0($t0)
        lw $a0, x
        blt $a0, 1000, again)");
  CHECK(result.passes.loads_cached > 0);
  CHECK(result.outcome.exit_value == 1024);
}

TEST_CASE("a routine may change its caller's slots and variables") {
  const Compiled result = with_variables(R"(
        sw $zero, 0($sp)
again:  jal bump
        lw $a0, 0($sp)
        lw $t0, x
        blt $t0, 10, again
        j out
bump:   addi $sp, $sp, -4
        lw $t1, 4($sp)
        lw $t2, x
        add $t1, $t1, $t2
        sw $t1, 4($sp)
        addi $t2, $t2, 1
        sw $t2, x
        addi $sp, $sp, 4
        jr $ra)");
  CHECK(result.passes.calls_inlined == 1);
  CHECK(result.outcome.exit_value == 45);
}

TEST_CASE("a slot may be written and read in different sizes and types") {
  const Compiled result = with_variables(R"(
        addiu $sp, $sp, -12
        li $t0, 0x40080000
        sw $zero, 0($sp)
        sw $t0, 4($sp)
        ldc1 $f0, 0($sp)     # 3.0
        add.d $f0, $f0, $f0
        sdc1 $f0, 0($sp)
        li $t0, 0x180
        sb $t0, 4($sp)
        lb $t1, 4($sp)
        lw $a0, 4($sp)
        addu $a0, $a0, $t1)");
  CHECK(result.passes.loads_cached == 2);
  CHECK(result.outcome.exit_value == 0x40180000);
}

TEST_CASE("a NaN that passes through a slot is MARS's") {
  const Compiled result = with_variables(R"(
        div.s $f0, $f2, $f2
        swc1 $f0, 0($sp)
        lw $a0, 0($sp))");
  CHECK(result.outcome.exit_value == 0x7fc00000);
}

TEST_CASE("a routine that comes back with another $fp is believed") {
  const Compiled result = with_variables(R"(
        move $fp, $sp
        li $t0, 5
        sw $t0, -4($fp)
        sw $zero, 0($fp)
        la $t0, before
        addi $t0, $t0, 4     # a call that the source does not show
        jalr $t0
        lw $a0, 0($fp)
        j out
before: nop
        addi $fp, $fp, -4
        jr $ra)");
  CHECK(result.outcome.exit_value == 5);
}

TEST_CASE("where stack and data are one segment, a slot may be a labelled variable") {
  const Compiled result = with_variables(R"(
        lw $sp, to_x
        lw $t0, x
        sw $zero, 0($sp)
        lw $a0, x)",
                                         {.layout = isa::Layout::CompactTextAtZero});
  CHECK(result.outcome.ending == runtime::Ending::Exit);
  CHECK(result.outcome.exit_value == 0);
}

}  // namespace
}  // namespace marsc::test
