// What marsc/abi.h promises, as seen by a runtime that does its worst.
#include <fmt/core.h>

#include <csetjmp>

#include "runtime/hosts/process/run.h"
#include "tests/backend/compiled.h"

using namespace marsc;

namespace {

// Stands between the runtime and compiled code, with services of its own.
struct Meddler {
  abi::CompiledCode code;
  void (*meddle)(abi::Services&) = nullptr;
  std::jmp_buf landing = {};
  abi::Exit exit = {};
  uint32_t last_jump = 0;
} meddler;

abi::Exit enter(abi::Context* context, uint64_t steps, uint32_t pc) {
  const abi::Services honest = context->services;
  meddler.meddle(context->services);
  if (setjmp(meddler.landing) == 0) meddler.exit = meddler.code.enter(context, steps, pc);
  context->services = honest;
  meddler.last_jump = context->last_jump;
  return meddler.exit;
}

runtime::Outcome run_with(std::string_view source, void (*meddle)(abi::Services&)) {
  const isa::Program program = test::assemble_text(source);
  const backend::LoadedCode loaded(backend::compile(program));
  meddler = {.code = loaded.code(), .meddle = meddle};
  abi::CompiledCode wrapped = loaded.code();
  wrapped.enter = enter;
  runtime::ReadyCode code(wrapped);
  return runtime::run(
      program, {.screen = runtime::ScreenKind::None, .clock = runtime::ClockKind::Virtual}, &code);
}

}  // namespace

TEST_CASE("the interpreter can start again a syscall that compiled code abandoned") {
  const auto abandon = [](abi::Services& services) {
    services.syscall = [](abi::Context*, uint64_t steps, uint32_t pc) {
      meddler.exit = {steps - 1, pc};
      std::longjmp(meddler.landing, 1);
    };
  };
  const runtime::Outcome outcome = run_with(R"(
again:  addi $s1, $s1, 7
        jal nap
        add $s2, $s2, $s1
        add $s2, $s2, $v1
        addi $s0, $s0, 1
        blt $s0, 3, again
        move $a0, $s2
        li $v0, 17
        syscall
nap:    addi $v1, $s1, 100   # only the caller reads it
        slti $t0, $s0, 1
        li $a0, 1
        li $v0, 32
        syscall
        beqz $t0, done
        addi $v1, $v1, 1000
done:   li $t0, 0
        jr $ra)",
                                            abandon);
  CHECK(outcome.exit_value == 2 * (7 + 14 + 21) + 1300);
}

TEST_CASE("a jump to where there is no instruction leaves its own address") {
  for (const char* jump : {"jr $ra", "jr $t0", "jalr $t0"}) {
    CAPTURE(jump);
    run_with(fmt::format("jal away\nla $t1, away\naway: li $t0, 64\nli $ra, 64\n{}\nnop", jump),
             [](abi::Services&) {});
    CHECK(meddler.last_jump == 0x00400014);
  }
}

TEST_CASE("a long counted loop sees the deadline fall") {
  const auto interrupt = [](abi::Services& services) {
    services.before_load = [](abi::Context* context, uint64_t, uint32_t, uint32_t, uint32_t) {
      context->deadline = 0;
    };
    services.poll = [](abi::Context* context, uint64_t steps) -> uint32_t {
      context->registers.general[4] = steps;
      meddler.exit = {steps, 0x00400000};
      std::longjmp(meddler.landing, 1);
    };
  };
  const runtime::Outcome outcome = run_with(R"(
        bnez $a0, seen
        li $t0, 200000000
loop:   lw $t1, 0xffff0000
        addiu $t0, $t0, -1
        bnez $t0, loop
seen:   li $v0, 17
        syscall)",
                                            interrupt);
  CHECK(outcome.exit_value > 0);
  CHECK(outcome.exit_value < 50'000'000);
}

TEST_CASE("a fault shows the registers of its line and its frame") {
  const auto result = test::compile_and_compare(R"(
.data
table:  .space 8
.text
        jal work
work:   addi $sp, $sp, -8
        move $fp, $sp
loop:   addi $t1, $t1, 0x4000
        addi $t2, $t1, 5
        move $t3, $t1
        sw $t2, table($t3)
        li $t2, 0
        li $t3, 0
        j loop)");
  const auto& registers = result.outcome.machine->registers().general;
  CHECK(result.faults_at(0x10400000));
  CHECK(registers[10] == 0x3f0005);
  CHECK(registers[11] == 0x3f0000);
  CHECK(registers[30] == 0x7fffeff4);
  CHECK(registers[31] == 0x00400004);
}
