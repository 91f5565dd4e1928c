// Versioned loops, and the ways in which their guards must fail.
#include <fmt/core.h>

#include "backend/llvm/compile.h"
#include "tests/backend/compiled.h"

using namespace marsc;
using test::compile_and_compare;

namespace {

// The registers come from memory, so that the guard cannot be decided in advance.
std::string fill(uint32_t from, uint32_t to, int stride, std::string_view branch) {
  return fmt::format(R"(
.data
bounds: .word {:#010x}, {:#010x}
.text
        lw $t0, bounds
        lw $t1, bounds+4
loop:   sw $t0, ($t0)
        addiu $t0, $t0, {}
        {} $t0, $t1, loop)",
                     from, to, stride, branch);
}

}  // namespace

TEST_CASE("a screen fill is vectorised") {
  const std::string source = fill(0x10008000, 0x10009000, 4, "bne");
  const auto result = compile_and_compare(source);
  CHECK(result.passes.loops_versioned == 1);
  CHECK(result.outcome.machine->word_at(0x10008ffc) == 0x10008ffc);

  const isa::Program program = test::assemble_text(source);
  const std::string llvm = backend::generate_llvm_text(backend::translate(program, {}), {});
  CHECK(llvm.find("store <4 x i32>") != std::string::npos);
}

TEST_CASE("a loop that runs off its segment faults at the first bad address") {
  for (const char* branch : {"bne", "blt", "bltu", "ble"}) {
    CAPTURE(branch);
    CHECK(compile_and_compare(fill(0x103fff00, 0x10400004, 4, branch)).faults_at(0x10400000));
  }
  CHECK(compile_and_compare(fill(0x10000100, 0x0ffffff8, -4, "bgt")).faults_at(0x0ffffffc));
  CHECK(compile_and_compare(fill(0x10020000, 0x10020100, 6, "blt")).faults_at(0x10020006));
}

TEST_CASE("a loop that steps over its bound runs on") {
  CHECK(compile_and_compare(fill(0x103f0000, 0x103f0104, 8, "bne")).faults_at(0x10400000));
}

TEST_CASE("a counter that overflows part-way faults on that iteration") {
  const auto result = compile_and_compare(R"(
.data
first:  .word 0x7fffff00
.text
        lw $t1, first
loop:   addi $t1, $t1, 3
        addi $t0, $t0, 1
        blt $t0, 100, loop)");
  CHECK(result.outcome.fault.cause == 12);
  CHECK(result.outcome.steps == 2 + 85 * 4 + 1);
  CHECK(result.passes.loops_versioned == 1);
}

TEST_CASE("a load is hoisted only while no store reaches it") {
  const auto source = [](std::string_view base) {
    return fmt::format(R"(
.data
before: .space 40
limit:  .word 100
base:   .word {}
.text
        lw $t2, base
loop:   sw $t0, ($t2)
        addi $t2, $t2, 4
        addi $t0, $t0, 1
        lw $t1, limit
        blt $t0, $t1, loop
        move $a0, $t0
        li $v0, 17
        syscall)",
                       base);
  };
  const auto apart = compile_and_compare(source("0x10008000"));
  CHECK(apart.passes.loads_hoisted == 1);
  CHECK(apart.outcome.exit_value == 100);
  CHECK(compile_and_compare(source("before")).outcome.exit_value == 11);
}

TEST_CASE("a stride in a register is divided out in the guard") {
  const auto result = compile_and_compare(R"(
        li $t1, 1
outer:  li $t0, 0
inner:  bge $t0, 500, next
        add $t2, $gp, $t0
        sb $t1, ($t2)
        add $t0, $t0, $t1
        j inner
next:   addi $t1, $t1, 1
        blt $t1, 600, outer
        lbu $a0, 498($gp)
        li $v0, 17
        syscall)");
  CHECK(result.passes.loops_versioned == 1);
  CHECK(result.outcome.exit_value == 498 % 256);
}
