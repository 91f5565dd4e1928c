// What a person reads when a program is wrong.
#include <doctest/doctest.h>

#include "frontend/diagnostics/render.h"
#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

struct Lesson {
  std::string source;
  std::string words;
};

TEST_CASE("errors of every stage come in one run, in order, with the line and a caret") {
  CHECK(assemble_text("loop:\tj lopo\n\tad $t0, $t1, $t2\n\tli $t0, 5 ; five\n").messages ==
        R"(main.asm:1:9: error: the label 'lopo' is not defined
      1 | loop:   j lopo
        |           ^~~~
   help: did you mean 'loop'?
main.asm:2:2: error: 'ad' is not an instruction
      2 |     ad $t0, $t1, $t2
        |     ^~
   help: did you mean 'add'?
main.asm:3:12: error: ';' is not a name, number or register
      3 |     li $t0, 5 ; five
        |               ^
   help: a comment starts with #
)");
}

TEST_CASE("an error in a macro shows the expansion, the calls and the includes") {
  MemoryFiles files;
  files.write("main.asm", "nop\n.include \"lib.inc\"");
  files.write(
      "lib.inc",
      ".macro copy(%x)\nmove $a0, %x\n.end_macro\n.macro show(%y)\ncopy(%y)\n.end_macro\nshow(42)");
  CHECK(assemble_files(files, {"main.asm"}).messages ==
        R"(lib.inc:2:11: error: expected a register, not '42'
      2 | move $a0, %x
becomes | move $a0, 42
        |           ^~
   note: in the macro 'copy', called at lib.inc:5
   note: in the macro 'show', called at lib.inc:7
   note: included from main.asm:2
   help: these operands fit 'li'
   help: it is written as in 'move $t1, $t2'
)");
}

TEST_CASE("errors suggest the fix") {
  const Lesson lessons[] = {
      {"mov $t0, $t1", "did you mean 'move'?"},
      {"sycall", "did you mean 'syscall'?"},
      {"loop\nnop", "if it is a label, write 'loop:'"},
      {".data\ncount .word 1", "the label 'count' needs a colon"},
      {"a: c: nop", "only one label"},
      {"li$t0, 1", "put a space after 'li'"},
      {"Loop: j loop", "did you mean 'Loop'? Letter case matters"},
      {"x: li $t0, x", "these operands fit 'la'"},
      {"add $t0, $t1", "it is written as in 'add $t1, $t2, $t3' or 'add $t1, $t2, -100'"},
      {"add $T0, $t1, $t2", "did you mean '$t0'?"},
      {"add t0, $t1, $t2", "did you mean '$t0'?"},
      {"lw $t0, $t10", "the registers are"},
      {"lw $t0, 4($t1", "too few operands"},
      {"sll $t0, $t0, 32", "expected a number from 0 to 31"},
      {"and $t0, $t0, -2", "these operands fit 'andi'"},
      {"syscall 10", "unexpected '10'"},
      {"li $t0, 4+4", "MARS does no arithmetic"},
      {"li $t0, N\n.eqv N 1", "only to the lines after it, and this one is at main.asm:2"},
      {".eqv WIDTH 1\naddi $t0, $t0, WIDHT", "did you mean 'WIDTH'?"},
      {"jal draw", "if it is in another file"},
      {".data\n.space 16 - 4", "MARS does no arithmetic"},
      {".word 1", "put .data before it"},
      {".data\n.word 1.5", ".float or .double"},
      {".data\n.byte \"a\"", ".asciiz"},
      {"x: nop\nx: nop", "first defined at main.asm:1"},
      {"done\n.macro done\n.end_macro", "must be defined before it is used"},
      {".macro m(%a)\n.end_macro\nm(4($sp))", "4($sp) is four"},
      {".macro m\nnop\n.endm", "is '.endm' at main.asm:3 meant to be it?"},
      {".macro m\nx: j x\n.end_macro\nm", "MARS replaces the first text"},
      {".macro m\nx: nop\n.end_macro\nm\nj x", "is inside a macro"},
      {".macro add\n.end_macro", "the name of an instruction"},
      {"ld $ra, ($sp)", "there is no $32"},
      {".data\nd: .word 0\n.text\nj d", "in another segment"},
      {"nop\n.text 0x400000\nnop", "two instructions lie at 0x00400000"},
      {".text 0x400002\nnop", "not a word of the text segment"},
  };
  for (const auto& [source, words] : lessons) {
    const Assembled assembled = assemble_text(source);
    INFO(assembled.messages);
    CHECK_FALSE(assembled.program);
    CHECK(assembled.says(words));
  }
}

TEST_CASE("a label of another file that lacks .globl is pointed out") {
  MemoryFiles files;
  files.write("main.asm", "jal draw");
  files.write("lib.asm", "\ndraw: jr $ra");
  CHECK(
      assemble_files(files, {"main.asm", "lib.asm"})
          .says(
              "it is defined at lib.asm:2, but is private to that file; add '.globl draw' there"));
}

TEST_CASE("oddities that have probably bitten the author get a warning that MARS does not give") {
  const Lesson lessons[] = {
      {"nop\n.data\nli $t0, 1\nli $t1, 1", "instructions in the data segment are dropped"},
      {"nop\n.data\n.asciiz \"open # comment", "this string is not closed"},
      {"nop\n.data\n.word 4+1", "'4+1' is stored as two values"},
      {"f: jr $ra\nmain: jal f", "not at 'main'"},
      {"# an empty file", "there is no instruction at 0x00400000"},
      {"b add\nadd: nop", "never branches"},
  };
  for (const auto& [source, words] : lessons) {
    const Assembled assembled = assemble_text(source);
    INFO(assembled.messages);
    CHECK(assembled.program);
    CHECK(assembled.says(words));
    CHECK(assembled.diagnostics.size() == 1);
    CHECK(assemble_text(source, {.strict = true}).messages == "");
  }
}

TEST_CASE("deliberate code gets no warning") {
  for (const char* source :
       {"li $t0, 1\nmain: jr $ra", "j main\nf: jr $ra\nmain: jal f",
        "jal main\nf: jr $ra\nmain: jr $ra", "beqz $a0, main\njr $ra\nmain: nop",
        "nop\n.data\n.byte 200, -1, 0xff"}) {
    CHECK(assemble_text(source).messages == "");
  }
  CHECK(assemble_text(".data\n.byte 300").says("300 does not fit in 8 bits and is stored as 44"));
}

TEST_CASE("the user's text cannot act on the terminal, and colour is only on request") {
  const Assembled assembled = assemble_text("\x1b[2J \xc2\x9b \xe2\x80\xae # \x07");
  CHECK(assembled.says("<U+001B>[2J <U+009B> <U+202E> # <U+0007>"));
  CHECK_FALSE(assembled.says("\x1b"));
  CHECK_FALSE(assemble_text("\x1b[2J", {.strict = true}).says("\x1b"));
  CHECK(frontend::render(assembled.diagnostics, frontend::Colour::On).find("\x1b[1;31merror:") !=
        std::string::npos);
}

TEST_CASE("the caret allows for wide characters, and a long line is cut") {
  CHECK(
      assemble_text(".data\n.ascii \"\u65e5\u672c\" 5").says("| " + std::string(14, ' ') + "^\n"));
  const Assembled assembled = assemble_text(".data\n.word " + repeated("1, ", 5000) + "1.5");
  CHECK(assembled.says("main.asm:2:15007:"));
  CHECK(assembled.messages.size() < 500);
}

}  // namespace
}  // namespace marsc::test
