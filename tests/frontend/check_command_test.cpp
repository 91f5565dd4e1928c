// `marsc check`, and through it the command line that the subcommands share.
#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("a file that is included twice counts once") {
  const Scratch scratch;
  scratch.write("part.inc", "nop\n");
  scratch.write("a.asm", ".include \"part.inc\"\n");
  scratch.write("b.asm", ".include \"./part.inc\"\n");
  CHECK(contains(run_marsc({"check", "a.asm", "b.asm"}, {.folder = scratch.folder()}).out,
                 "from 3 files"));
}

TEST_CASE("marsc check says where the program starts and where its display comes from") {
  const Scratch scratch;
  scratch.write("game.asm", "# display: 4x4, 512x256, heap\n.globl main\nnop\nmain: nop\n");
  const Launch launch{.folder = scratch.folder()};
  CHECK(run_marsc({"check", "game.asm", "--start-at-main"}, launch).out ==
        "ok:      2 instructions and 0 bytes of data, from 1 file\n"
        "start:   game.asm:4 (main)\n"
        "display: 4x4:512x256@0x10040000, 128 by 64 units, from game.asm:1\n");
  CHECK(contains(run_marsc({"check", "--display", "1x1:64x64@0x10010000", "game.asm"}, launch).out,
                 "64 by 64 units, from --display"));
}

TEST_CASE("a usage error names the cause, with status 2") {
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"chek"}, "did you mean 'check'?"},
      {{"game.asm"}, "did you mean 'marsc run game.asm'?"},
      {{"check"}, "name a source file or folder"},
      {{"check", "a.asm", "--projet"}, "did you mean '--project'?"},
      {{"check", "a.asm", "--memory", "Tiny"}, "CompactDataAtZero"},
      {{"check", "a.asm", "--display", "8x8"}, "as in 8x8:256x256@0x10008000"},
      {{"check", "a.asm", "--", "x"}, "no program arguments"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Finished finished = run_marsc(arguments);
    INFO(finished.err);
    CHECK(finished.status == 2);
    CHECK(contains(finished.err, cause));
  }
}

}  // namespace
}  // namespace marsc::test
