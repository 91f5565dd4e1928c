// A diagnostic points at the text in the file, whatever macros and `.eqv` have made of the line.
#include <doctest/doctest.h>

#include <sstream>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

// The line of the first diagnostic, with its span in brackets.
std::string marked(const std::string& source) {
  const frontend::Location at = assemble_text(source).diagnostics.at(0).location;
  std::istringstream lines(source);
  std::string line;
  for (uint32_t number = 0; number < at.line; ++number) std::getline(lines, line);
  return line.insert(at.end_column - 1, "]").insert(at.column - 1, "[");
}

TEST_CASE("after and within .eqv names") {
  const std::string names =
      ".eqv R $zero\n.eqv A_LONG_NAME $t0\n.eqv ALIAS R\n.eqv PAIR $t0, 1.5\n.eqv ONE 1\n";
  CHECK(marked(names + "add R, R, 1.5") == "add R, R, [1.5]");
  CHECK(marked(names + "add A_LONG_NAME, R, 1.5") == "add A_LONG_NAME, R, [1.5]");
  CHECK(marked(names + "beq ALIAS, ALIAS, nowhere # R") == "beq ALIAS, ALIAS, [nowhere] # R");
  CHECK(marked(names + "add 1.5, R, R") == "add [1.5], R, R");
  CHECK(marked(names + "add ALIAS, PAIR") == "add ALIAS, [PAIR]");
  CHECK(marked(names + ".data\n.word ONE, ONE, nowhere") == ".word ONE, ONE, [nowhere]");
  CHECK(marked(names + "lw A_LONG_NAME, x-ONE # x\nx:") == "lw A_LONG_NAME, [x-ONE] # x");
}

TEST_CASE("in the body of a macro") {
  const auto called = [](const std::string& body, const std::string& arguments) {
    return marked(".eqv R $zero\n.macro m %first %b\n" + body + "\n.end_macro\nm " + arguments);
  };
  CHECK(called("add %first, %b, 1.5", "$t0 $t1") == "add %first, %b, [1.5]");
  CHECK(called("add %first, %b, $t0", "$t0 100000") == "add %first, [%b], $t0");
  CHECK(called("add %b, %b, %first", "1.5 $t1") == "add %b, %b, [%first]");
  CHECK(called("top: beq R, %b, nowhere", "1 R") == "top: beq R, %b, [nowhere]");
  CHECK(called("add R, %first, %typo", "$t0 $t1") == "add R, %first, [%typo]");
}

TEST_CASE("MARS's own column, in the rewritten line, is kept for its scripts") {
  CHECK(
      assemble_text(".eqv R $zero\nbeq R, R, nowhere", {.strict = true}).says("line 2 column 19"));
}

}  // namespace
}  // namespace marsc::test
