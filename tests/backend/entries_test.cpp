// Wherever the interpreter finds itself, it soon meets compiled code again.
#include <fmt/core.h>

#include "runtime/hosts/process/run.h"
#include "tests/backend/compiled.h"

namespace marsc::test {
namespace {

// The base is loaded, so its three accesses share a guard, which a device fails.
constexpr std::string_view devices = ".data\ndevices: .word 0xffff0000\n.text\nlw $t0, devices\n";
constexpr std::string_view three_loads = "lw $t1, 0($t0)\nlw $t2, 4($t0)\nlw $t3, 8($t0)\n";

void check_never_interpreted(const std::string& source) {
  const Compiled result = compile_and_compare(source + "\nout: li $v0, 10\nsyscall");
  CHECK(result.outcome.ending == runtime::Ending::Exit);
  CHECK(result.passes.checks_grouped >= 3);
  CHECK(result.outcome.interpreted_steps == 0);
}

TEST_CASE("a guard that fails before a loop") {
  check_never_interpreted(fmt::format(R"({}{}
        li $t4, 10000
again:  addu $t5, $t5, $t4
        addiu $t4, $t4, -1
        bnez $t4, again)",
                                      devices, three_loads));
}

TEST_CASE("a guard that fails at the top of a loop, each time round") {
  check_never_interpreted(fmt::format(R"({}
again:  {}
        addiu $t4, $t4, 1
        bne $t4, 1000, again)",
                                      devices, three_loads));
}

TEST_CASE("a guard that fails in a routine, each time that it is called") {
  for (const std::string_view stops_inlining : {"", "li $v0, 30\nsyscall"}) {
    CAPTURE(stops_inlining);
    check_never_interpreted(fmt::format(R"({}
again:  jal poll
        addiu $t4, $t4, 1
        bne $t4, 1000, again
        j out
poll:   {}{}
        jr $ra)",
                                        devices, three_loads, stops_inlining));
  }
}

TEST_CASE("a guard that fails because the stack has been moved") {
  for (const std::string_view moves : {"la $sp, top", "lw $sp, saved"}) {
    CAPTURE(moves);
    check_never_interpreted(fmt::format(R"(
        .kdata
        .space 64
top:    .word 0
saved:  .word top
        .text
        {}
again:  jal keep
        bne $t4, 1000, again
        j out
keep:   addi $sp, $sp, -8
        sw $ra, 0($sp)
        sw $t4, 4($sp)
        li $v0, 30
        syscall
        lw $t4, 4($sp)
        addi $t4, $t4, 1
        addi $sp, $sp, 8
        jr $ra)",
                                        moves));
  }
}

TEST_CASE("a run that is resumed at any instruction goes round no loop twice") {
  const isa::Program program = assemble_text(R"(
        li $s0, 2
outer:  li $s1, 3
middle: move $a0, $gp
        li $a1, 20
        jal fill
        li $t0, 30
inner:  beqz $t0, next
        jal step
        j inner
next:   addi $s1, $s1, -1
        bnez $s1, middle
        addi $s0, $s0, -1
        bnez $s0, outer
        li $v0, 10
        syscall
step:   addi $t0, $t0, -1
        jr $ra
fill:   li $t1, 0
row:    li $t2, 0
word:   sw $t1, 0($a0)
        addi $a0, $a0, 4
        addi $t2, $t2, 1
        blt $t2, $a1, word
        addi $t1, $t1, 1
        blt $t1, $a1, row
        jr $ra)");
  const backend::LoadedCode loaded(backend::compile(program));
  const runtime::RunOptions options{.screen = runtime::ScreenKind::None};
  const uint64_t steps = runtime::run(program, options).steps;
  for (uint64_t step = 1; step < steps / 4; step += 13) {
    CAPTURE(step);
    runtime::ReadyCode code(loaded.code(), step);
    const runtime::Outcome outcome = runtime::run(program, options, &code);
    CHECK(outcome.steps == steps);
    CHECK(outcome.interpreted_steps - step < program.text.size());
  }
}

TEST_CASE("the optimised code can be entered just after a sleep or a read") {
  const isa::Program program = assemble_text(R"(
        li $v0, 5
        syscall
        move $a0, $v0
        li $v0, 32
        syscall
        li $v0, 10
        syscall)");
  const ir::Module module = backend::translate(program, {});
  CHECK(module.plain_copies.empty());
  CHECK(module.entry_addresses() == std::vector<uint32_t>{0x00400000, 0x00400008, 0x00400014});
}

}  // namespace
}  // namespace marsc::test
