// `marsc profile`, against counts worked out from the source.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

using Json = nlohmann::json;

constexpr std::string_view nested = R"(main: li $s0, 3
loop: li $a0, 2
      jal down
      li $a0, 10
      li $v0, 32
      syscall
      addi $s0, $s0, -1
      bnez $s0, loop
      li $v0, 10
      syscall
      nop
      nop
down: beqz $a0, leaf
      addi $sp, $sp, -4
      sw $ra, ($sp)
      addi $a0, $a0, -1
      jal down
      lw $ra, ($sp)
      addi $sp, $sp, 4
leaf: jr $ra
)";

std::string profile(std::string_view source, std::vector<std::string> options) {
  const Scratch scratch;
  scratch.write("a.asm", source);
  options.insert(options.begin(), {"profile", "a.asm"});
  const Finished run = run_marsc(options, {.folder = scratch.folder()});
  REQUIRE_MESSAGE(run.status == 0, run.err);
  return run.out;
}

// As "name calls self total", one after another.
std::string routines_of(std::string_view source, std::vector<std::string> options = {}) {
  options.emplace_back("--json");
  const Json report = Json::parse(profile(source, options));
  std::string text;
  for (const Json& routine : report["functions"]) {
    text += routine["name"].get<std::string>();
    for (const char* field : {"calls", "self", "total"}) text += ' ' + routine[field].dump();
    text += "; ";
  }
  return text;
}

uint64_t sum(const Json& rows, const char* field) {
  uint64_t all = 0;
  for (const Json& row : rows) all += row[field].get<uint64_t>();
  return all;
}

}  // namespace

TEST_CASE("routines and lines get exact counts, with recursion counted once") {
  CHECK(routines_of(nested) == "down 9 54 54; main 1 24 78; ");
  const Json report = Json::parse(profile(nested, {"--json"}));
  CHECK(report["steps"] == 78);
  CHECK(report["lines"][10] == Json{{"file", "a.asm"}, {"line", 11}, {"steps", 0}});
  CHECK(report["lines"][12] == Json{{"file", "a.asm"}, {"line", 13}, {"steps", 9}});
}

TEST_CASE("the tables tell the cost of a frame and the lines that never ran") {
  const std::string text = profile(nested, {});
  CHECK_MESSAGE(text.find("A frame takes 25 steps") != std::string::npos, text);
  CHECK_MESSAGE(text.find("2 of 20 lines never ran:\n  a.asm: 11-12\n") != std::string::npos, text);
}

TEST_CASE("calls that are not plain are followed") {
  // A jump to another routine, which returns for both.
  CHECK(routines_of("main: jal a\njal b\nli $v0, 10\nsyscall\na: j b\nb: nop\nnop\njr $ra\n") ==
        "b 2 6 6; main 1 4 11; a 1 1 4; ");
  // A routine that jumps back into its caller.
  CHECK(routines_of("main: nop\ntop: nop\nnop\njal away\naway: j top\n", {"--max-steps", "41"}) ==
        "main 1 31 41; away 10 10 10; ");
  CHECK(routines_of("main: jal f\nnop\nli $v0, 10\nsyscall\nf: jr $ra\nnop\n",
                    {"--delayed-branching"}) == "main 1 4 6; f 1 2 2; ");
  CHECK(routines_of("main: teq $0, $0\nli $v0, 10\nsyscall\n.ktext 0x80000180\n"
                    "mend: mfc0 $k0, $14\naddi $k0, $k0, 4\nmtc0 $k0, $14\neret\n") ==
        "mend 1 4 4; main 1 3 7; ");
}

TEST_CASE("the callgrind file has each routine's lines and calls") {
  const std::string text = profile(nested, {"--callgrind", "-"});
  CHECK(text.starts_with("# callgrind format\n"));
  CHECK_MESSAGE(text.find("fn=(1) down\n13 9\n14 6\n") != std::string::npos, text);
  CHECK_MESSAGE(text.find("cfn=(1) down\ncalls=3 13\n3 54\n") != std::string::npos, text);
}

TEST_CASE("games are played with made-up keys and input, and every step is counted once") {
  for (const char* game : {"doodle-jump", "wordle"}) {
    CAPTURE(game);
    const Finished run = run_marsc(
        {"profile", source_path(std::string("asm-games/") + game), "--json", "--max-frames", "60"},
        {.folder = source_path(std::string("asm-games/") + game)});
    REQUIRE_MESSAGE(run.status == 0, run.err);
    const Json report = Json::parse(run.out);
    CHECK(report["functions"].size() > 5);
    CHECK(sum(report["functions"], "self") == report["steps"]);
    CHECK(sum(report["lines"], "steps") == report["steps"]);
  }
}

}  // namespace marsc::test
