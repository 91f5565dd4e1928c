// The warning for a load or store whose address is a number that cannot work.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using frontend::Problem;

TEST_CASE("a load of a number is pointed to li") {
  CHECK(assemble_text("lw $a0, 25").messages ==
        R"(main.asm:1:9: warning: 'lw' takes 25 as an address, and will fail: there is no data there
      1 | lw $a0, 25
        |         ^~
   help: to load the number itself, write 'li $a0, 25'
)");
  CHECK(assemble_text("lw $a0, 25", {.strict = true}).messages == "");
}

TEST_CASE("every access with a constant address that must fail gets one warning") {
  const std::pair<std::string, std::string> cases[] = {
      {"lb $a0, 'A'", "'li $a0, 'A''"},
      {"lhu $t0, -1", "'li $t0, -1'"},
      {"lw $t0, 40000", "'li $t0, 40000'"},
      {"lw $t0, 0xff0000", "'li $t0, 0xff0000'"},
      {"lw $t0, 0x400000", "no data there"},
      {".eqv SIZE 8\nlw $t0, SIZE", "main.asm:2:9"},
      {".macro get %n\nlw $t0, %n\n.end_macro\nget 1\nget 2", "called at main.asm:4"},
      {"ulw $t0, 3", "'ulw' takes 3"},
      {"ld $t0, 8", "'ld' takes 8"},
      {"l.s $f0, 3", ".float"},
      {"sw $t0, 4", "'sw $t0, label'"},
      {"s.d $f0, 0", "'s.d $f0, label'"},
      {"lw $t0, 8($zero)", "takes 8($zero)"},
      {"sb $t0, ($0)", "takes ($0)"},
      {"lw $t0, 0x10010002", "not a multiple of 4"},
      {"ldc1 $f0, 0x10010004", "not a multiple of 8"},
  };
  for (const auto& [source, words] : cases) {
    const Assembled assembled = assemble_text(source);
    INFO(assembled.messages);
    CHECK(assembled.program);
    CHECK(assembled.has(Problem::NumberAsAddress));
    CHECK(assembled.diagnostics.size() == 1);
    CHECK(assembled.says(words));
  }
}

TEST_CASE("a constant address that can work, or is meant to fail, gets no warning") {
  for (const std::string source :
       {"lw $t0, 0xffff0004", "sw $t0, 0x10008000", "lb $t0, 0x10010003", "ulw $t0, 0x10010001",
        "lw $t0, 0x7fffeffc", "lw $t0, 0x90000000", "lw $t0, 25($t1)", "la $t0, 25", "li $t0, 25",
        "lw $t0, -65536($zero)", "lw $t0, x + 4\n.data\nx: .word 1, 2",
        "lw $t0, 0\n.ktext 0x80000180\neret"}) {
    INFO(source);
    CHECK(assemble_text(source).messages == "");
  }
  const frontend::Options compact{.settings = {.layout = isa::Layout::CompactDataAtZero}};
  CHECK(assemble_text("lw $t0, 24", compact).messages == "");
  CHECK(assemble_text("lw $t0, 0x400000", {.settings = {.self_modifying = true}}).messages == "");
}

}  // namespace
}  // namespace marsc::test
