// Emitted C++ compiles without warnings, and then does what the interpreter does.
#include <fmt/core.h>

#include <algorithm>

#include "tests/cpp/same.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("games play the same as C++") {
  const fs::path games = source_path("asm-games");
  Built doodle_jump(games / "doodle-jump", {games / "doodle-jump"}, gcc);
  doodle_jump.check_same({"--keys=demo.keys", "--max-frames=2000"});
  CHECK(doodle_jump.compiled_share() > 0.99);
  for (const auto& [game, compiler] : {std::pair("multiplication", clang), {"wordle", sanitized}}) {
    Built built(games / game, {games / game}, compiler);
    built.check_same({}, read_file(games / game / "demo.input"));
    CHECK(built.compiled_share() > 0.99);
  }
}

TEST_CASE("a sample of the conformance cases runs the same as C++") {
  std::vector<fs::path> cases(fs::directory_iterator(source_path("tests/conformance/cases")), {});
  std::erase_if(cases, [](const fs::path& folder) {
    return fs::exists(folder / "args") || read_file(folder / "status") == "2\n";
  });
  std::ranges::sort(cases);
  REQUIRE(cases.size() > 80);
  for (size_t index = 0; index < cases.size(); index += 9) {
    const fs::path input = cases[index] / "stdin";
    check_same(cases[index], "main.asm", index % 2 == 0 ? sanitized : clang, {},
               fs::exists(input) ? read_file(input) : "");
  }
}

TEST_CASE("a fast loop gives way to the checked one at a fault, an early exit or a step limit") {
  const Scratch scratch;
  scratch.write("main.asm", R"(
.data
words:  .word 5:40
        .word -1
        .word 5:40
        .word 0x7fffffff
        .word 5:40
.text
        la $s0, words
again:  li $t0, 0
sum:    lw $t1, ($s0)
        addiu $s0, $s0, 4
        bltz $t1, show
        add $a0, $a0, $t1
        sw $a0, ($gp)
        addi $t0, $t0, 1
        blt $t0, 60, sum
show:   li $v0, 1
        syscall
        j again)");
  const std::string cpp =
      run_marsc({"build", scratch.path("main.asm"), "--emit=cpp", "-o", "-"}).out;
  REQUIRE(cpp.find("fast_forward(loop_1") != std::string::npos);
  CHECK(check_same(scratch.folder(), "main.asm", sanitized) == "200");
  CHECK(check_same(scratch.folder(), "main.asm", clang, {"--max-steps=100"}).empty());
}

TEST_CASE("a counted loop that is out of reach leaves no unused function") {
  const Scratch scratch;
  scratch.write("main.asm",
                R"(
        ble $zero, 7, end
loop:   addiu $t4, $t4, 12
        bgtu $t4, $s7, end
        j loop
end:    jalr $a2)");
  CHECK(check_same(scratch.folder(), "main.asm", gcc).empty());
}

TEST_CASE("a NaN that is stored is Java's, though those before it in a sum need not be") {
  const Scratch scratch;
  scratch.write("main.asm", R"(
        ldc1 $f2, 0($gp)
        div.d $f0, $f2, $f2
        add.d $f0, $f0, $f2
        sdc1 $f0, 8($gp)
        add.d $f0, $f2, $f2
        lw $a0, 12($gp)
        li $v0, 34
        syscall)");
  CHECK(check_same(scratch.folder(), "main.asm", gcc) == "0x7ff80000");
}

TEST_CASE("a picture drawn pixel by pixel is a table, and faults at the right pixel") {
  std::string source =
      ".data\nbases: .word 0x10008000, 0x103f0000\n.text\nnext: lw $t0, bases($s0)\n";
  for (int pixel = 0; pixel < 40; ++pixel) {
    source += fmt::format("li $a0, {}\nsw $a0, {}($t0)\n", pixel * 3000, pixel * 2048);
  }
  const Scratch scratch;
  const fs::path file =
      scratch.write("a.asm", source + "li $v0, 1\nsyscall\naddi $s0, $s0, 4\nj next\n");
  CHECK(check_same(file.parent_path(), "a.asm", sanitized) == "117000");
  const std::string cpp = run_marsc({"build", file, "--emit", "cpp", "-o", "-"}).out;
  CHECK(cpp.find("store_table(t0") != std::string::npos);
  CHECK(cpp.find("store_word(") == std::string::npos);
}

TEST_CASE("a routine that calls itself for ever draws no warning") {
  const Scratch scratch;
  const fs::path file = scratch.write("a.asm", "again: addiu $t0, $t0, 1\njal again\n");
  for (const Words& compiler : {gcc, clang}) {
    check_same(file.parent_path(), "a.asm", compiler, {"--max-steps=10000000"});
  }
}

TEST_CASE("long conditions, names and comments are wrapped, at any depth") {
  const std::string label(300, 'a');
  std::string comment = "#";
  for (int count = 0; count < 150; ++count) comment += count % 50 == 0 ? " " : "\\\xe2\x82\xac\\";
  std::string source =
      fmt::format("{0}\n.data\n{1}1: .word 1 {0}\n{1}2: .word 2\n.text\n", comment, label);
  for (int depth = 0; depth < 30; ++depth) {
    source += fmt::format("addiu $a0, $a0, 1\nbeq $a0, $t0, out{}\n", depth);
  }
  for (int term = 0; term < 200; ++term) source += fmt::format("beq $a0, {}, out29\n", 100 + term);
  source += fmt::format("{0}\nlw $t1, {1}2 {0}\naddu $a0, $a0, $t1\n", comment, label);
  for (int depth = 29; depth >= 0; --depth)
    source += fmt::format("out{}: addiu $a0, $a0, 1\n", depth);
  const Scratch scratch;
  const std::string name = std::string(200, 'b') + ".asm";
  scratch.write(name, source + "li $v0, 1\nsyscall\n");
  for (const Words& compiler : {gcc, clang}) {
    CHECK(check_same(scratch.folder(), name, compiler) == "62");
  }
}

TEST_CASE("no label, string, comment or file name breaks out of its place") {
  const std::string name = "a \"b\" */ ?\?/ \\\n#error c.asm";
  const Scratch scratch;
  const std::string source = std::string(R"(# a comment that ends in a backslash \
        .data
class:  .asciiz "*/ \"); #error \\ "    # and in a trigraph ??/
a.b:    .word 1                         # and in a backslash and a space \ )") +
                             "\na$b: .word 2 # \xe2\x80\xae reversed, \r#error and \xff\n" + R"(
a_b:    .word 4
t0:     .word 8
errno:  .word 16
__LINE__: .word 32
        .text
main:   jal  step
        jal  load_word
int:    li   $v0, 10
        syscall
step:   la   $a0, class
        li   $v0, 4
        syscall
linux:  jr   $ra
load_word:
        li   $a0, 0
        .macro plus(%label)             # \
        lw   $t0, %label
        add  $a0, $a0, $t0
        .end_macro
        plus(a.b)
        plus(a$b)
        plus(a_b)
        plus(t0)
        plus(errno)
        plus(__LINE__)
        li   $v0, 1
        syscall
        jr   $ra
)";
  const fs::path file = scratch.write(name, source);
  for (const Words& compiler : {gcc, clang}) {
    CHECK(check_same(file.parent_path(), file.filename(), compiler) == "*/ \"); #error \\ 63");
  }
}

}  // namespace
}  // namespace marsc::test
