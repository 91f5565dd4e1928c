// Checks that are proved, grouped or turned into tables still fault where MARS does.
#include <fmt/core.h>

#include "tests/backend/compiled.h"

using namespace marsc;
using test::compile_and_compare;

TEST_CASE("masked indices and bounded counters need no checks") {
  const auto result = compile_and_compare(R"(
.data
seed:   .word 12345
table:  .space 64
.text
        lw $t0, seed
        andi $t0, $t0, 15
        addi $t0, $t0, 1
        sll $t0, $t0, 2
        sw $t0, table($t0))");
  CHECK(result.passes.checks_proved == 3);
}

TEST_CASE("a group that straddles the end of a segment makes the stores before the fault") {
  const auto result = compile_and_compare(R"(
.data
base:   .word 0x103ffff8
.text
        lw $t0, base
        li $t1, 7
        sw $t1, 0($t0)
        sw $t1, 4($t0)
        sw $t1, 8($t0))");
  CHECK(result.passes.checks_grouped == 3);
  CHECK(result.faults_at(0x10400000));
  CHECK(result.outcome.machine->word_at(0x103ffffc) == 7);
}

TEST_CASE("the stack ends three bytes short of 2 GiB") {
  const auto access = [](std::string_view instruction) {
    return compile_and_compare(
        fmt::format(".data\ntop: .word 0x7ffffffc\n.text\nlw $sp, top\n{}", instruction));
  };
  CHECK(access("sw $sp, ($sp)").outcome.ending == runtime::Ending::Exit);
  CHECK(access("sb $sp, ($sp)").outcome.ending == runtime::Ending::Exit);
  CHECK(access("sb $sp, 1($sp)").faults_at(0x7ffffffd));
  CHECK(access("lh $t0, 2($sp)").faults_at(0x7ffffffe));
  CHECK(access("addi $sp, $sp, 4").outcome.fault.cause == 12);
}

TEST_CASE("a long run of pixel stores becomes a table in which the last store wins") {
  std::string source =
      ".data\nscreen: .word 0x10008000\nink: .word 99\n.text\nlw $t0, screen\nlw $t2, ink\n";
  for (int pixel = 0; pixel < 100; ++pixel) {
    source +=
        fmt::format("li $t1, {}\nsw $t1, 4($t0)\nsw $t2, 404($t0)\naddi $t0, $t0, 4\n", pixel);
  }
  const auto result =
      compile_and_compare(source + "sw $t1, -396($t0)\nmove $a0, $t0\nli $v0, 17\nsyscall");
  CHECK(result.passes.store_tables == 1);
  CHECK(result.outcome.exit_value == 0x10008000 + 400);
  CHECK(result.outcome.machine->word_at(0x10008004) == 99);
  CHECK(result.outcome.machine->word_at(0x10008008) == 1);
}

TEST_CASE("a device behind an unknown base is still a device") {
  const auto result = compile_and_compare(R"(
.data
device: .word 0xffff0000
.text
        lw $t0, device
        li $t1, 'x'
        sw $t1, 12($t0)
        sw $t1, 12($t0)
        lw $a0, 8($t0)
        sw $t1, 12($t0)
        li $v0, 1
        syscall)");
  CHECK(result.output == "xxx1");
}

TEST_CASE("a pair of registers can be singles and a double in one routine") {
  const auto result = compile_and_compare(R"(
.data
half:   .float 0.5
.text
        li $t0, 3
        mtc1 $t0, $f1
        cvt.d.w $f0, $f1
loop:   add.d $f0, $f0, $f0
        li $v0, 43
        mov.d $f12, $f0
        syscall              # overwrites only the low word
        mtc1 $zero, $f0
        addi $t0, $t0, -1
        bnez $t0, loop
        lwc1 $f12, half
        li $v0, 2
        syscall
        mov.d $f12, $f0
        li $v0, 3
        syscall)");
  CHECK(result.output == "0.524.0");
}

TEST_CASE("one guard covers a node, and a node cut short by its segment faults only where read") {
  const auto search = [](int key) {
    return compile_and_compare(fmt::format(R"(
.data
root:   .word 5, 0x103ffff8, 0x103ffff8
.text
        la $a0, root
        li $a1, {}
find:   beqz $a0, done
        lw $t0, ($a0)
        blt $a1, $t0, left
        lw $a0, 8($a0)
        j find
left:   lw $a0, 4($a0)
        j find
done:)",
                                           key));
  };
  CHECK(search(-1).passes.checks_grouped == 3);
  CHECK(search(-1).outcome.ending == runtime::Ending::Exit);
  CHECK(search(1).faults_at(0x10400000));
}
