// What a Program tells the later stages beyond its words, which the conformance cases check.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using Code = std::vector<std::string>;

TEST_CASE("address_taken is set by data, la and accesses, but not by branches") {
  const Assembled assembled = assemble_text(R"(
      before: nop
      .data
      table: .word before, after
      .text
      after: la $t0, loaded
      loaded: lw $t0, table + 4
      called: jal called
      branched: bge $t0, 100000, branched
  )");
  for (const char* name : {"before", "after", "loaded", "table"}) {
    CHECK(assembled.symbol(name).address_taken);
  }
  CHECK_FALSE(assembled.symbol("called").address_taken);
  CHECK_FALSE(assembled.symbol("branched").address_taken);
  CHECK(assembled.symbol("after").is_text);
  CHECK_FALSE(assembled.symbol("table").is_text);
}

TEST_CASE("a statement knows its part, its line and the outermost macro call") {
  const Assembled assembled = assemble_text(
      ".macro inner\nli $t0, 0x12345678\n.end_macro\n"
      ".macro outer\ninner\n.end_macro\n"
      "nop\nouter\n");
  REQUIRE(assembled.code() == Code{"nop", "lui $at, 0x1234", "ori $t0, $at, 0x5678"});
  const std::vector<isa::Statement>& text = assembled.program->text;
  CHECK(text[0].source.line == 7);
  CHECK(text[0].macro_call.line == 0);
  CHECK(text[1].part == 0);
  CHECK(text[2].part == 1);
  CHECK(text[2].source.line == 2);
  CHECK(text[2].macro_call.line == 8);
}

TEST_CASE("text and data come out sorted, and .space stores nothing") {
  const Assembled assembled = assemble_text(
      ".ktext 0x80000180\neret\n.text 0x400100\nsyscall\n.text 0x400000\nnop\n"
      ".data 0x10010008\n.byte 'c'\n.data 0x10010000\n.ascii \"ab\"\n.space 2\n");
  REQUIRE(assembled.code() == Code{"nop", "syscall", "eret"});
  CHECK(assembled.data() == "abc");
  CHECK(assembled.program->data.size() == 2);
}

TEST_CASE("b falls through when the first label at its target is spelt like a mnemonic") {
  CHECK(assemble_text("b other\nnop\nadd:\nother: nop").code()[0] == "bgez $zero, 0x00400004");
  CHECK(assemble_text("b add\nnop\nother:\nadd: nop").code()[0] == "bgez $zero, 0x00400008");
}

}  // namespace
}  // namespace marsc::test
