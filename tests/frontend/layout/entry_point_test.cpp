// Where a program starts.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using frontend::Problem;

constexpr uint32_t first_instruction = 0x400000;

Assembled assemble_folder(const std::string& source, const frontend::Options& options = {}) {
  MemoryFiles files;
  files.write("p/game.asm", source);
  files.write("p/library.asm", ".globl shared\nshared: jr $ra");
  return assemble_files(files, {"p"}, options);
}

TEST_CASE("--start-at-main needs a global main") {
  const frontend::Options options{.start_at_main = true};
  CHECK(assemble_text(".globl main\nnop\nmain: nop", options).program.value().entry == 0x400004);
  CHECK(assemble_text(".globl main\nnop\nmain: nop").program.value().entry == 0x400000);
  const Assembled local = assemble_text("nop\nmain: nop", options);
  CHECK(local.program.value().entry == 0x400000);
  CHECK(local.says("add '.globl main'"));
}

TEST_CASE("a folder starts with set-up code that leads into a main that is not global") {
  for (const std::string source : {
           "li $t0, 42\nmain: nop",
           "fill: addi $t0, $t0, 1\nblt $t0, 9, fill\nmain: nop",
           "li $v0, 1\nsyscall\nmain: nop",
           "li $v0, 10\nlw $v0, ($sp)\nsyscall\nmain: nop",
           "jal shared\nmain: nop",
           "jal init\nj main\ninit: jr $ra\nmain: nop",
           "li $t0, 1\nb main\nf: jr $ra\nmain: jal f",
           "jal main\nli $v0, 10\nsyscall\nmain: jr $ra",
           "jal main\njr $ra\nmain: jr $ra",
           "beqz $a0, main\nli $v0, 10\nsyscall\nmain: nop",
           "j set_up\nmain: jr $ra\nset_up: li $t0, 1\nj main",
           "jal menu\nli $v0, 10\nsyscall\nmenu: j main\nmain: nop",
           "la $t0, main\njalr $t0\nli $v0, 10\nsyscall\nmain: jr $ra",
           "restart: li $t0, 3\nmain: beqz $t0, restart\nj restart",
       }) {
    INFO(source);
    const Assembled assembled = assemble_folder(source);
    CHECK(assembled.program.value().entry == first_instruction);
    CHECK(assembled.messages == "");
  }
}

TEST_CASE("a folder starts at main when a routine comes first") {
  for (const std::string source : {
           "f: jr $ra\nmain: jal f",
           "unused: jr $ra\nmain: nop",
           "f: beqz $a0, main\njr $ra\nmain: jal f",
           "f: bltz $a0, main\njr $ra\nmain: bgezal $zero, f",
           "unused: jal lose\njr $ra\nlose: j main\nmain: nop",
           "quit: li $v0, 10\nsyscall\nmain: j quit",
           "fail: li $v0, 17\nli $a0, 1\nsyscall\nmain: j fail",
           "spin: b spin\nmain: nop",
           ".globl main\nj main\nf: jr $ra\nmain: jal f",
       }) {
    INFO(source);
    const Assembled assembled = assemble_folder(source);
    CHECK(assembled.program.value().entry == assembled.symbol("main").address);
    CHECK(assembled.messages == "");
  }
}

TEST_CASE("a folder that skips what may be set-up code says so, unless it was told to") {
  for (const std::string source :
       {".globl main\nli $t0, 42\nmain: nop", "again: nop\nmain: jal again"}) {
    INFO(source);
    const Assembled assembled = assemble_folder(source);
    CHECK(assembled.program.value().entry == first_instruction + 4);
    CHECK(assembled.has(Problem::SetUpSkipped));
    CHECK(assembled.says("'p/game.asm --project'"));
  }
  const Assembled told = assemble_folder("li $t0, 42\nmain: nop", {.start_at_main = true});
  CHECK(told.program.value().entry == first_instruction + 4);
  CHECK(told.messages == "");
}

}  // namespace
}  // namespace marsc::test
