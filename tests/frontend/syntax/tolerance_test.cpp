// Source as people really write and save it: accepted with a warning where the meaning is plain,
// though never in strict mode, and otherwise refused with the cause.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using frontend::Problem;
using namespace std::string_literals;

TEST_CASE("plain meaning is accepted with one warning, and rejected as MARS would") {
  struct Case {
    std::string written;
    std::string meant;
    Problem warning;
  };
  const std::string labels =
      "\n.text\nnop\n.data\n.word 0, 0\nx: .word 0\ntable: .word 0\nb: .word 0\n";
  const Case cases[] = {
      {"\xef\xbb\xbfnop", "nop", Problem::ByteOrderMark},
      {"lw $t0, table+4", "lw $t0, table + 4", Problem::LabelOffset},
      {"lw $t0, table-4($t1)", "lw $t0, table + -4($t1)", Problem::LabelOffset},
      {"la $t0, x-4", "la $t0, x + -4", Problem::LabelOffset},
      {"sw $t0, x - 8($t1)", "sw $t0, x + -8($t1)", Problem::LabelOffset},
      {"lw $t0, b+4", "lw $t0, b + 4", Problem::LabelOffset},
      {".data\n.word x+4", ".data\n.word table", Problem::LabelOffset},
      {"li $t0, 0b101", "li $t0, 5", Problem::BinaryNumber},
      {"li $t0, -0b11", "li $t0, -3", Problem::BinaryNumber},
      {".macro m\nli $t0, 0b1\n.end_macro\nm\nm", "li $t0, 1\nli $t0, 1", Problem::BinaryNumber},
      {".eqv KEY 'a'\nli $t0, KEY", "li $t0, 97", Problem::EqvCharacter},
      {"swr $t0, 40000", "ori $at, $zero, 40000\nswr $t0, 0($at)", Problem::SwrAbsolute},
  };
  for (const auto& [written, meant, warning] : cases) {
    INFO(std::string(written));
    const Assembled tolerated = assemble_text(written + labels);
    const Assembled clean = assemble_text(meant + labels, {.strict = true});
    CHECK(tolerated.code() == clean.code());
    CHECK(tolerated.data() == clean.data());
    CHECK(tolerated.has(warning));
    CHECK(tolerated.diagnostics.size() == (tolerated.has(Problem::NumberAsAddress) ? 2 : 1));
    CHECK_FALSE(assemble_text(written + labels, {.strict = true}).program);
  }
}

TEST_CASE("arithmetic on a constant is not mistaken for an address") {
  const Assembled assembled = assemble_text(".eqv SIZE 16\n.data\n.word SIZE+4");
  CHECK_FALSE(assembled.program);
  CHECK(assembled.says("MARS does no arithmetic"));
}

TEST_CASE("line ends and bytes in comments make no difference") {
  const Assembled clean = assemble_text(".data\ns: .asciiz \"hi\"\n.text\nla $a0, s\n");
  for (const std::string& saved : {
           ".data\r\ns: .asciiz \"hi\"\r\n.text\r\nla $a0, s\r\n"s,
           ".data\rs: .asciiz \"hi\"\r.text\rla $a0, s"s,
           ".data # caf\xe9\ns: .asciiz \"hi\" # \x93\xff\0\n.text #\xe2\x82\nla $a0, s #\xf0"s,
       }) {
    for (const bool strict : {false, true}) {
      const Assembled assembled = assemble_text(saved, {.strict = strict});
      CHECK(assembled.messages == "");
      CHECK(assembled.code() == clean.code());
      CHECK(assembled.data() == clean.data());
      CHECK(assembled.program->text.at(0).source.line == 4);
    }
  }
}

TEST_CASE("malformed UTF-8 in a string gives as many bytes as it does in Java") {
  const Assembled assembled =
      assemble_text(".data\n.ascii \"\xe9-\xe2\x82-\xc0\x80-\xed\xa0\x80\"");
  CHECK(assembled.data() == "\xfd-\xfd-\xfd\xfd-\xfd");
  CHECK(assembled.has(Problem::UnreadableInString));
}

TEST_CASE("a name holds the letters and digits that Java knows") {
  for (const std::string name :
       {"a\u00f1o", "\u5f00\u59cb", "\u0446\u0438\u043a\u043b", "x\u0663"}) {
    CHECK(assemble_text(name + ": nop").symbol(name).address == 0x400000);
  }
  for (const std::string name : {"\u0663x", "n\u0303", "\u0915\u093f", "x\u00b2", "\U00010400"}) {
    CHECK(assemble_text(name + ": nop").has(Problem::InvalidToken));
  }
}

TEST_CASE("an encoding or character that cannot work is named") {
  const std::pair<std::string, std::string> cases[] = {
      {"\xff\xfen\0o\0p\0"s, "UTF-16"},
      {"\0n\0o\0p"s, "UTF-16"},
      {"#\0 \0a\0\n\0n\0o\0p\0"s, "UTF-16"},
      {"PK\3\4\x14\0\0\0"s, "binary file"},
      {".data\n.asciiz \u201chello\u201d", "curly quote"},
      {"li $t0, \u2018a\u2019", "curly quote"},
      {"li\u00a0$t0, 1", "no-break space"},
      {"li\xa0$t0, 1", "not UTF-8"},
      {"li $t0, \u20131", "long dash"},
      {"nop\n\xef\xbb\xbfnop", "byte-order mark"},
      {"nop\n\x1a", "U+001A"},
  };
  for (const auto& [source, cause] : cases) {
    const Assembled assembled = assemble_text(source);
    INFO(assembled.messages);
    CHECK_FALSE(assembled.program);
    CHECK(assembled.says(cause));
  }
}

}  // namespace
}  // namespace marsc::test
