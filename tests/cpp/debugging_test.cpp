// Binaries from `marsc build -g`, under a real gdb.
#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

constexpr std::string_view main_file = R"(.globl main
        .data
scores: .word 10, 20, 30
title:  .asciiz "total "
        .text
main:   la   $a0, title
        li   $v0, 4
        syscall
        la   $a0, scores
        jal  report
        li   $v0, 10
        syscall
report: move $s0, $ra
        jal  add_three
        move $a0, $v0
        li   $v0, 1
        syscall
        jr   $s0
)";

constexpr std::string_view sum_file = R"(.globl add_three
add_three:
        lw   $v0, 0($a0)
        lw   $t0, 4($a0)
        add  $v0, $v0, $t0
        lw   $t0, 8($a0)
        add  $v0, $v0, $t0
        jr   $ra
)";

class Project : public Scratch {
 public:
  Project() {
    write("main.asm", main_file);
    write("sum.asm", sum_file);
  }

  Finished build(std::vector<std::string> environment = {}) const {
    return run_marsc({"build", "-g", "main.asm", "sum.asm", "-o", "program"},
                     {.folder = folder(), .environment = std::move(environment)});
  }

  std::string debug(std::initializer_list<const char*> commands) const {
    const Finished built = build();
    REQUIRE_MESSAGE(built.status == 0, built.err);
    std::vector<std::string> gdb = {"gdb", "-batch", "-nx", "./program"};
    for (const char* command : commands) gdb.insert(gdb.end(), {"-ex", command});
    const Finished finished = run_process(gdb, {.folder = folder()});
    return finished.out + finished.err;
  }
};

void check_in_order(const std::string& text, std::initializer_list<std::string> parts) {
  size_t at = 0;
  for (const std::string& part : parts) {
    at = text.find(part, at);
    REQUIRE_MESSAGE(at != std::string::npos, "'", part, "' is missing from:\n", text);
  }
}

TEST_CASE("gdb stops at a line, steps, and shows the calls and the registers") {
  check_in_order(Project().debug({"break sum.asm:5", "run", "print v0", "next", "print v0",
                                  "backtrace", "set var v0 = 70", "continue"}),
                 {"add_three () at sum.asm:5", "$1 = 10", "6\t        lw   $t0, 8($a0)", "$2 = 30",
                  "#0  add_three () at sum.asm:6", "report () at main.asm:14",
                  "main () at main.asm:10", "100"});
}

TEST_CASE("gdb passes over a call, and shows data by its labels") {
  check_in_order(Project().debug({"break report", "run", "next", "next", "print v0", "print scores",
                                  "print title", "print *(int*)(memory + a0 + 4)"}),
                 {"report () at main.asm:13", "15\t        move $a0, $v0", "$1 = 60",
                  "$2 = {10, 20, 30}", "$3 = \"total \"", "$4 = 20"});
}

TEST_CASE("gdb stops on the line of a run-time error, which is otherwise told as ever") {
  for (const std::string line :
       {"lw $t0, 1($t1)", "sw $t0, 2($t1)", "add $t0, $t1, $t1", "teq $t1, $t1", "break", "jr $t1",
        "jalr $t1", "syscall", "div $t0, $t1, $zero"}) {
    CAPTURE(line);
    const Project project;
    project.write("sum.asm", ".globl add_three\nadd_three: li $t1, 0x7ffffff0\nli $v0, 99\n" +
                                 line + "\njr $ra\n");
    check_in_order(project.debug({"run", "backtrace", "print v0", "continue"}),
                   {"total ", "SIGTRAP", "4\t" + line, "#0 ", "add_three () at sum.asm:4",
                    "report () at main.asm:14", "$1 = 99", "exited with code 03",
                    "sum.asm:4: run-time error"});
    const Finished alone = run_process({"./program"}, {.folder = project.folder()});
    const Finished interpreted = run_marsc(
        {"run", "--engine", "interpreter", "main.asm", "sum.asm"}, {.folder = project.folder()});
    CHECK(alone.status == 3);
    CHECK(alone.err == interpreted.err);
  }
}

TEST_CASE("gdb does not stop at an exception that the program handles, nor at its end") {
  const Project project;
  project.write("sum.asm",
                ".globl add_three\nadd_three: lw $t0, 1($zero)\nbreak\nli $v0, 77\njr $ra\n"
                ".ktext 0x80000180\nmfc0 $k0, $14\naddi $k0, $k0, 4\nmtc0 $k0, $14\neret\n");
  check_in_order(project.debug({"run"}), {"total 77", "exited normally"});
  project.write("sum.asm", ".globl add_three\nadd_three: li $v0, 77\n");
  check_in_order(project.debug({"run"}), {"total ", "exited normally"});
}

TEST_CASE("a missing linker is named, and no file is left") {
  const Project project;
  const Finished built = project.build({"PATH=" + project.path("nowhere")});
  CHECK(built.status == 2);
  check_in_order(built.err, {"no 'c++' on the PATH"});
  CHECK(std::distance(std::filesystem::directory_iterator(project.folder()), {}) == 2);
}

}  // namespace
}  // namespace marsc::test
