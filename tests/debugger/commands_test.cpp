// `marsc debug` as a script and a person drive it.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/hosts/game.h"
#include "tests/hosts/pseudo_terminal.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

using Parts = std::initializer_list<std::string_view>;

constexpr std::string_view factorial = R"(.data
result: .word 0
name:   .asciiz "hi"
.text
main:   li   $a0, 4
        jal  fact
        sw   $v0, result
        move $a0, $v0
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

fact:   addi $sp, $sp, -8
        sw   $ra, 0($sp)
        sw   $a0, 4($sp)
        li   $v0, 1
        beqz $a0, done
        addi $a0, $a0, -1
        jal  fact
        lw   $a0, 4($sp)
        mul  $v0, $v0, $a0
done:   lw   $ra, 0($sp)
        addi $sp, $sp, 8
        jr   $ra
)";

// A dot that `d` moves to the right, and `x` crashes.
constexpr std::string_view dot = R"(main:   li   $s1, 0xff0000
frame:  lw   $t0, 0xffff0000
        beqz $t0, draw
        lw   $t0, 0xffff0004
        beq  $t0, 'x', crash
        addi $s0, $s0, 4
draw:   sw   $s1, 0x10008000($s0)
        li   $a0, 10
        li   $v0, 32
        syscall
        j    frame
crash:  lw   $t1, 1($zero)
)";

Finished debug(std::string_view source, std::string_view commands,
               std::vector<std::string> options = {}, const Scratch& scratch = {}) {
  scratch.write("a.asm", source);
  options.insert(options.begin(), {"debug", "a.asm"});
  Finished run = run_marsc(options, {std::string(commands), scratch.folder()});
  CHECK(run.status == 0);
  return run;
}

void check_in_order(const std::string& text, Parts parts) {
  size_t place = 0;
  for (const std::string_view part : parts) {
    place = text.find(part, place);
    REQUIRE_MESSAGE(place != std::string::npos, "no '", part, "' in its turn in:\n", text);
    place += part.size();
  }
}

void check_says(std::string_view source, std::string_view commands, Parts parts,
                std::vector<std::string> options = {}) {
  const Finished run = debug(source, commands, std::move(options));
  CHECK(run.err == "");
  check_in_order(run.out, parts);
}

}  // namespace

TEST_CASE("a stop shows its place, step and line, and a breakpoint may have a condition") {
  check_says(factorial, "break fact if $a0 == 2 && $sp != 0\ncontinue\nwhere\nprint $a0\nback 2\n",
             {"a.asm:5, step 0\n    5 | main:   li   $a0, 4\n", "Breakpoint 1: a.asm:14, step 16\n",
              "in 'fact', called from a.asm:20 (2 calls deep)", "called from a.asm:6", "in 'main'",
              "$a0 = 2 (0x00000002)", "a.asm:19, step 14"});
  check_says(factorial, "break main\nbreak a.asm:13\nc\nc\ndelete\nc\nreverse\n",
             {"Breakpoint 2 at a.asm:14", "Breakpoint 1: a.asm:5, step 0", "a.asm:14, step 2",
              "24\nThe program has exited with status 0", "start of the run", "step 0"});
}

TEST_CASE("next and finish wait for their own call, however deep it recurses") {
  check_says(factorial, "next\nnext\nprint $v0\nnext\n", {"a.asm:7,", "$v0 = 24", "a.asm:8,"});
  check_says(factorial, "goto 16\nfinish\nprint $v0\nfinish\nprint $v0\n",
             {"a.asm:21,", "$v0 = 2 ", "a.asm:21,", "$v0 = 6 "});
  // The innermost call branches to where the others return.
  check_says(R"(main: li $a0, 3
      jal down
      li $v0, 10
      syscall
down: addi $sp, $sp, -4
      sw $ra, ($sp)
      addi $a0, $a0, -1
      beqz $a0, up
      jal down
up:   lw $ra, ($sp)
      addi $sp, $sp, 4
      jr $ra
)",
             "break 9\nc\ndelete\nnext\n", {"a.asm:9, step 6", "a.asm:10, step 22"});
}

TEST_CASE("watch and why name the instruction that wrote") {
  check_says(factorial, "why result\nwatch result\nc\nwhy result\nwhy $ra\nreverse\nprint name\n",
             {"Nothing has written result", "changed from 0 (0x00000000) to 24 (0x00000018)",
              "by a.asm:7, step 59", "Now at a.asm:8, step 60",
              "result was last written by a.asm:7, step 59\n    7 | sw   $v0, result",
              "$ra was last written by a.asm:23", "about to change", "a.asm:7, step 59", "\"hi\""});
}

TEST_CASE("the program's input is a file, and why knows what a syscall stored") {
  const Scratch scratch;
  scratch.write("input", "abc\n");
  const Finished run = debug(
      ".data\nline: .space 16\n.text\nla $a0, line\nli $a1, 16\nli $v0, 8\n"
      "syscall\nli $v0, 4\nsyscall\n",
      "c\ngoto 0\nc\nwhy line+4\nwhy line+8\n", {"--input", "input"}, scratch);
  check_in_order(run.out, {"abc\n", "line+4 was last written by a.asm:7", "Nothing has written"});
  CHECK(run.out.find("abc") == run.out.rfind("abc"));
}

TEST_CASE("a run-time error stops before its instruction, which can be mended") {
  check_says("li $t0, 0x10010001\nlw $t1, ($t0)\nli $v0, 17\nli $a0, 9\nsyscall\n",
             "c\nc\nwhy $t0\nset $t0 = 0x10010000\nwhy $t0\nc\n",
             {"a.asm:2: run-time error", "a.asm:2, step 2", "run-time error", "a.asm:2, step 2",
              "written by a.asm:1", "written by 'set'", "exited with status 9"});
}

TEST_CASE("a new future takes up files where they were") {
  const Scratch scratch;
  scratch.write("from", "abcdef");
  debug(R"(.data
from: .asciiz "from"
to:   .asciiz "to"
byte: .byte 0
.text
      la $a0, from
      li $v0, 13
      syscall
      la $a0, to
      li $a1, 1
      li $v0, 13
      syscall
      la $a1, byte
      li $a2, 1
copy: li $a0, 3
      li $v0, 14
      syscall
      blez $v0, end
put:  li $a0, 4
      li $v0, 15
      syscall
      j copy
end:  li $v0, 16
      syscall
)",
        "c\nbreak put if byte == 'c'\nreverse\nset byte = 'X'\nc\n", {}, scratch);
  CHECK(scratch.read("to") == "abXdef");
}

TEST_CASE("a recording can be walked back from its end, by frames and pixels") {
  const Scratch scratch;
  scratch.write("a.asm", dot);
  scratch.write("script", "25 d\n55 d\n85 x\n");
  CHECK(run_marsc({"run", "a.asm", "--keys", "script", "--record-keys", "bug.keys"},
                  {.folder = scratch.folder()})
            .status == 3);
  const Finished run =
      debug(dot, "c\nwhy pixel 1 0\nframe 3\nprint pixel 1 0\nframe 4\nprint pixel 1 0\n",
            {"--keys", "bug.keys"}, scratch);
  check_in_order(run.out, {"run-time error", "pixel 1 0 was last written by a.asm:7", "same value",
                           "after frame 3", "= 0 (0x00000000)", "after frame 4", "(0x00ff0000)"});
}

TEST_CASE("under --check it stops at each finding, in both directions") {
  constexpr std::string_view source = R"(main: li $t0, 5
      jal spoil
      move $a0, $t0
      li $v0, 1
      syscall
stay: j stay
spoil: li $t0, 6
      jr $ra
)";
  check_says(
      source, "c\nc\nreverse\nback 4\nset $t5 = 1\nc\n",
      {"lost-temporary", "Found at a.asm:3, step 4", "endless-loop", "Found at a.asm:6",
       "lost-temporary", "Found at a.asm:3", "$t5 = 1", "lost-temporary", "Found at a.asm:3"},
      {"--check"});
}

TEST_CASE("a mistaken command is told, and changes nothing") {
  const Finished run = debug(factorial,
                             "stpe\nre\nbreak 99\nbreak result\nbreak b.asm:1\nbreak 5 if $t0\n"
                             "print reslt\nprint $t10\nprint 0x20\nprint pixel 32 0\ngoto -1\n"
                             "set $zero = 1\nset name = 300\nfinish\nwatch pc\nbreak\nwhere\n");
  check_in_order(run.err,
                 {"did you mean 'step'?", "may be 'reverse' or 'registers'", "after line 99",
                  "'watch' is for data", "no file 'b.asm'", "is missing", "did you mean 'result'?",
                  "no register '$t10'", "no memory at 0x00000020", "to 31 31", "not '-1'",
                  "$zero cannot", "8 bits", "no call to return from", "only be printed or set"});
  check_in_order(run.out, {"There is no breakpoint", "step 0"});
}

TEST_CASE("at a terminal the game is played beside the prompt, and Ctrl-C only stops it") {
  const Scratch scratch;
  PseudoTerminal terminal(
      {MARSC_BINARY, "debug", scratch.write("a.asm", dot), "--display", "8x8:256x256@0x10008000"},
      {"COLORTERM=truecolor"});
  REQUIRE(terminal.prints("(marsc) "));
  terminal.type("cont\t\n");
  REQUIRE(terminal.prints("8;2;255;0;0"));
  terminal.type("\x03");
  REQUIRE(terminal.prints("Interrupted"));
  REQUIRE(eventually([&] { return terminal.bytes().ends_with("(marsc) ") && terminal.is_raw(); }));
  terminal.type(
      "goto 1\n\x10\x7f"
      "2\n");  // the last line again, edited
  CHECK(terminal.prints(", step 2\r\n"));
  terminal.type("quit\n");
  CHECK(terminal.status() == 0);
  CHECK(terminal.is_restored());
}

}  // namespace marsc::test
