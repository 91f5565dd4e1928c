// What `marsc mars` does where no recording of MARS can say.
#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

constexpr std::string_view prints_seven = "li $a0, 7\nli $v0, 1\nsyscall\n";

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("marsc mars explains itself") {
  CHECK(contains(run_marsc({"mars", "h"}).out, "MARSC_ENGINE"));
  CHECK(run_marsc({"mars"}).status == 2);
}

TEST_CASE("MARSC_ENGINE picks the engine") {
  const Scratch scratch;
  scratch.write("main.asm", prints_seven);
  const auto run_on = [&](const std::string& engine) {
    return run_marsc({"mars", "nc", "main.asm"},
                     {.folder = scratch.folder(),
                      .environment = {"MARSC_ENGINE=" + engine, "MARSC_REPORT=" + engine}});
  };
  CHECK(run_on("native").out == "7\n");
  CHECK(run_on("interpreter").out == "7\n");
  CHECK(contains(scratch.read("native"), "\"interpreted_steps\": 0"));
  CHECK(contains(scratch.read("interpreter"), "\"interpreted_steps\": 3"));
  CHECK(contains(run_on("fast").err, "MARSC_ENGINE must be"));
}

TEST_CASE("a dump does not replace a source") {
  const Scratch scratch;
  const std::string source = scratch.write("main.asm", prints_seven);
  CHECK(run_marsc({"mars", "a", "dump", ".text", "HexText", source, source}).status == 2);
  CHECK(scratch.read("main.asm") == prints_seven);
}

TEST_CASE("MARSC_SANDBOX confines .include") {
  const Scratch scratch;
  scratch.write("answer.asm", prints_seven);
  scratch.write("work/main.asm", ".include \"../answer.asm\"");
  const std::vector<std::string> arguments = {"mars", "nc", "ae9", "main.asm"};
  CHECK(run_marsc(arguments, {.folder = scratch.path("work")}).out == "7\n");
  const Finished confined =
      run_marsc(arguments, {.folder = scratch.path("work"), .environment = {"MARSC_SANDBOX=."}});
  CHECK(confined.status == 9);
  CHECK(contains(confined.out, "outside the folders"));
}

TEST_CASE("MARSC_MAX_OUTPUT ends a runaway with status 4, keeping its output") {
  const Scratch scratch;
  const std::string source =
      scratch.write("main.asm", "again: " + std::string(prints_seven) + "j again");
  const Finished finished =
      run_marsc({"mars", "nc", "me", source}, {.environment = {"MARSC_MAX_OUTPUT=5"}});
  CHECK(finished.out == "77777");
  CHECK(finished.status == 4);
}

}  // namespace
}  // namespace marsc::test
