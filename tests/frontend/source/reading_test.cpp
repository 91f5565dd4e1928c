// Includes that are misspelt, missing or repeated.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using frontend::Problem;

TEST_CASE("an include spelt for Windows is found, with a warning") {
  MemoryFiles files;
  files.write("Lib/Macros.asm", "nop");
  files.write("main.asm", R"(.include "lib\macros.ASM")");
  const Assembled assembled = assemble_files(files, {"main.asm"});
  CHECK(assembled.program.value().files.at(1).path == "Lib/Macros.asm");
  CHECK(assembled.has(Problem::IncludeMisspelt));
  CHECK_FALSE(assemble_files(files, {"main.asm"}, {.strict = true}).program);
}

TEST_CASE("the assembly goes on after a file that it cannot have, though MARS's does not") {
  MemoryFiles files;
  files.write("wide.inc", "\xff\xfe");
  files.write("empty.inc", "");
  const std::pair<std::string, Problem> cases[] = {
      {".include \"absent.inc\"", Problem::IncludeUnreadable},
      {".include \"wide.inc\"", Problem::Utf16},
      {".include \"empty.inc\"\n.include \"empty.inc\"", Problem::IncludeRepeated},
      {".include \"main.asm\"", Problem::IncludeRepeated},
  };
  for (const auto& [start, problem] : cases) {
    files.write("main.asm", start + "\nhere: sll $t0, $t0, 32");
    const Assembled assembled = assemble_files(files, {"main.asm"});
    INFO(assembled.messages);
    CHECK(assembled.diagnostics.size() == 2);
    CHECK(assembled.has(problem));
    CHECK(assembled.has(Problem::OperandRange));
    CHECK(assemble_files(files, {"main.asm"}, {.strict = true}).diagnostics.size() == 1);
  }
  files.write("main.asm", "sll $t0, $t0, 32");
  CHECK(assemble_files(files, {"absent.asm", "main.asm"}).diagnostics.size() == 2);
}

TEST_CASE("names that a missing file may define do not bury its error or hide others") {
  const Assembled assembled =
      assemble_text(".include \"macros.inc\"\n" +
                    repeated("print 1\nli $t0, SIZE\njal draw\n", 40) + "add $t0, 5, $t1");
  INFO(assembled.messages);
  REQUIRE(assembled.diagnostics.size() == 5);
  CHECK(assembled.diagnostics.front().problem == Problem::IncludeUnreadable);
  CHECK(assembled.says("may only follow from the file that could not be read"));
  CHECK(assembled.diagnostics.back().location.line == 122);
}

}  // namespace
}  // namespace marsc::test
