// The ways in which programs get from reading a key to testing it.
#include "runtime/live/tested_keys.h"

#include <doctest/doctest.h>

#include "frontend/assemble.h"
#include "tests/support/memory_files.h"

namespace marsc::runtime {
namespace {

// Every program also compares something that is no key with 'X'.
std::string keys_of(const std::string& source) {
  const test::MemoryFiles files("main: beq $s7, 'X', main\n" + source);
  const frontend::Assembly assembly = frontend::assemble(files, {"main.asm"});
  REQUIRE(assembly.program);
  return tested_keys(*assembly.program);
}

TEST_CASE("a key is followed to the constants that it meets") {
  CHECK(keys_of("lw $t0, 0xffff0004\nbeq $t0, 'a', main\nli $t1, 0x2c\nbne $t1, $t0, main") ==
        ",a");
  CHECK(keys_of("lw $t0, 0xffff0004\nbeq $t0, 'a', main\nli $t0, 0\nbeq $t0, 'b', main") == "a");
  CHECK(keys_of(".data\nport: .word 0xffff0000\nleft: .byte 'j'\n.text\n"
                "lw $t0, port\nlw $t2, 4($t0)\nlb $t1, left\nbeq $t2, $t1, main") == "j");
  CHECK(
      keys_of("jal get\nmove $s0, $v0\njal other\nbeq $v0, 'n', main\nbeq $s0, 'k', main\nj main\n"
              "get: lw $v0, 0xffff0004\nori $v0, $v0, 32\njr $ra\n"
              "other: lw $v0, ($gp)\njr $ra") == "k");
  CHECK(keys_of(".data\nlast: .word 0\n.text\nlw $t5, last\nbeq $t5, ' ', main\n"
                "lw $t0, 0xffff0004\nsw $t0, last") == " ");
  CHECK(keys_of("lw $t0, 0xffff0004\naddiu $sp, $sp, -4\nsw $t0, ($sp)\nlw $t1, ($sp)\n"
                "beq $t1, 27, main") == "\x1b");
  CHECK(keys_of("li $v0, 12\nsyscall\nbeq $v0, 'y', main\nsubi $t0, $v0, '0'") == "0123456789y");
}

TEST_CASE("a game whose keys cannot be followed gets likely ones, and a console program none") {
  CHECK(keys_of("lw $t0, 0xffff0004\nlb $t1, 0x10010000($t0)") == "\n Xadjksw");
  CHECK(keys_of("li $v0, 5\nsyscall\nbeq $v0, 'y', main") == "");
}

}  // namespace
}  // namespace marsc::runtime
