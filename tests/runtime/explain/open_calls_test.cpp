// The open calls that are worked out afterwards, against those that a watcher saw being made.
#include <doctest/doctest.h>

#include <algorithm>

#include "runtime/engine/session.h"
#include "runtime/explain/explain.h"
#include "runtime/explain/flow/graph.h"
#include "tests/runtime/guest.h"
#include "tests/runtime/scripted_world.h"

namespace marsc::test {
namespace {

using Calls = std::vector<uint32_t>;  // their addresses, innermost first

Calls calls_told(const isa::Program& program, const runtime::Machine& machine) {
  Calls calls;
  for (const runtime::ShownCall& open : runtime::explain_stop(program, machine, machine.pc).calls) {
    if (open.call != nullptr) calls.insert(calls.end(), open.count, open.call->address);
  }
  return calls;
}

// Stops at every step, where no call that is told may be wrong. Gives the number of steps at which
// some were left out. A `;` ends a line, and a `!` ends a jump and fills any delay slot.
int steps_with_calls_missing(std::string source, bool delayed, const runtime::Setup& setup = {}) {
  std::ranges::replace(source, ';', '\n');
  for (size_t at = 0; (at = source.find('!', at)) != std::string::npos;) {
    source.replace(at, 1, delayed ? "\n nop\n" : "\n");
  }
  const isa::Program program = program_of(source, {.delayed_branching = delayed});
  ScriptedWorld world;
  runtime::Session session(program, setup, world);
  const runtime::Machine& machine = session.machine();
  const uint32_t link_distance = delayed ? 8 : 4;

  Calls open;
  int missing = 0;
  const isa::Statement* previous = nullptr;
  for (const isa::Statement* current = program.statement_at(machine.pc);
       session.advance(1) != runtime::Status::Ended;
       previous = std::exchange(current, program.statement_at(machine.pc))) {
    REQUIRE(machine.steps < 2000);
    if (const isa::Statement* jump = delayed ? previous : current) {
      const bool returns = jump->instruction.op == isa::Op::Jr && !open.empty() &&
                           machine.pc == open.front() + link_distance;
      if (returns) open.erase(open.begin());
      if (runtime::flow::is_call(jump->instruction)) open.insert(open.begin(), jump->address);
    }
    const Calls told = calls_told(program, machine);
    CAPTURE(program.statement_at(machine.pc)->source.line);
    REQUIRE(told.size() <= open.size());
    CHECK(std::equal(told.begin(), told.end(), open.begin()));
    missing += told.size() < open.size() ? 1 : 0;
  }
  CHECK(session.progress().ending == runtime::Ending::Exit);
  return missing;
}

// Each routine is called from two places, so that the text alone cannot tell.
const std::string twice = "main: jal f! jal f! sys 10;";
const std::string leaf = "g: addi $t0, $t0, 1; jr $ra!";
const std::string fibonacci =
    "main: li $a0, 4; jal f! sys 10;"
    "f: blt $a0, 2, x! subi $sp, $sp, 8; sw $ra, 4($sp); sw $a0, ($sp); subi $a0, $a0, 1; jal f!"
    "lw $a0, ($sp); subi $a0, $a0, 2; jal f! lw $ra, 4($sp); addi $sp, $sp, 8; x: jr $ra!";

}  // namespace

TEST_CASE("every open call is found, in each usual way of writing routines") {
  const std::string sources[] = {
      fibonacci,
      // The callee pops its argument and pushes a result.
      twice +
          "f: addi $sp, $sp, -8; sw $ra, 4($sp); jal h! addi $sp, $sp, -4; jal h!"
          "lw $ra, ($sp); addi $sp, $sp, 4; jr $ra! h: addi $sp, $sp, 4; jr $ra!",
      // A frame pointer, under a stack that grows in a loop.
      twice +
          "f: subu $sp, $sp, 8; sw $ra, 4($sp); sw $fp, ($sp); move $fp, $sp; li $s0, 3;"
          "l: addi $sp, $sp, -4; jal g! jal g! subi $s0, $s0, 1; bgtz $s0, l! move $sp, $fp;"
          "lw $fp, ($sp); lw $ra, 4($sp); addi $sp, $sp, 8; jr $ra!" +
          leaf,
      // $ra kept in a variable.
      ".data; link: .word 0; .text;" + twice +
          "f: sw $ra, link; jal g! jal g! lw $ra, link; jr $ra!" + leaf,
      // A tail call, and code that two routines share.
      "main: jal f! jal g! jal f! sys 10; f: nop; j g!" + leaf,
      // Calls through a register.
      "main: la $t9, f; jalr $t9! la $t9, g; jalr $t9! sys 10;"
      "f: sw $ra, -4($sp); subi $sp, $sp, 4; jal g! lw $ra, ($sp); addi $sp, $sp, 4; jr $ra!" +
          leaf,
      // A table of cases.
      ".data; t: .word x, y; .text;" + twice +
          "f: lw $t1, t($t0); jr $t1! x: li $t0, 4; y: jr $ra!",
      // A routine that exits, called just before another.
      "main: jal f! jal f! jal quit! f: nop; jr $ra! quit: sys 10",
  };
  for (const std::string& source : sources) {
    CAPTURE(source);
    CHECK(steps_with_calls_missing(source, false) == 0);
    CHECK(steps_with_calls_missing(source, true) == 0);
  }
  CHECK(steps_with_calls_missing(fibonacci, false, {.arguments = {"one", "two"}}) == 0);
}

TEST_CASE("where the evidence is short, calls are left out and none is made up") {
  const std::string sources[] = {
      // $ra is kept in a register that compiled code need not have exact.
      twice + "f: move $s7, $ra; jal g! jr $s7!" + leaf,
      // The stack grows in a loop, with no frame pointer.
      twice +
          "f: subi $sp, $sp, 4; sw $ra, ($sp); move $s1, $sp; li $s0, 2; l: subi $sp, $sp, 4;"
          "jal g! subi $s0, $s0, 1; bgtz $s0, l! lw $ra, ($s1); addi $sp, $s1, 4; jr $ra!" +
          leaf,
      // A routine may jump back to the main loop, where $ra is then stale.
      "main: jal f! jal g! addi $s0, $s0, 1; blt $s0, 3, main! sys 10;"
      "f: bne $s0, 1, x! li $s0, 2; j main! x: jr $ra!" +
          leaf,
  };
  for (const std::string& source : sources) {
    CAPTURE(source);
    CHECK(steps_with_calls_missing(source, false) > 0);
  }
}

}  // namespace marsc::test
