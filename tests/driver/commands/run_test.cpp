// `marsc run` and `marsc check` as a user meets them.
#include "tests/driver/desk.h"

namespace marsc::test {
namespace {

TEST_CASE("run gives the same output and status on every engine") {
  struct Case {
    const char* source;
    std::vector<std::string> options;
    int status;
    const char* out;
    const char* err;
  };
  const Case cases[] = {
      {"nop", {}, 0, "", ""},
      {"li $a0, 258\nli $v0, 17\nsyscall", {}, 2, "", ""},
      {"lw $a0, 4($a1)\nli $v0, 4\nsyscall", {"--", "one", "--two"}, 0, "--two", ""},
      {"nop\nlw $t0, 1($sp)", {}, 3, "", "p.asm:2"},
      {"spin: j spin", {"--max-steps", "1000"}, 4, "", "step limit of 1000"},
      {"spin: j spin", {"--timeout", "0.05"}, 4, "", "time limit"},
      {"li $v0, 1\nagain: syscall\nj again", {"--max-output", "3"}, 4, "000", "output limit"},
      {"li $v0, 32\nagain: syscall\nj again", {"--max-frames", "9"}, 0, "", ""},
      {"li $t0", {}, 2, "", "p.asm:1"},
  };
  const Desk desk;
  for (const Case& each : cases) {
    for (const std::string engine : {"auto", "native", "interpreter"}) {
      CAPTURE(engine);
      CAPTURE(std::string(each.source));
      desk.write("p.asm", each.source);
      std::vector<std::string> arguments = {"run", "p.asm", "--engine", engine};
      arguments.insert(arguments.end(), each.options.begin(), each.options.end());
      const Finished finished = desk.marsc(arguments);
      CHECK(finished.status == each.status);
      CHECK(finished.out == each.out);
      CHECK_HAS(finished.err, each.err);
      CHECK(finished.err.empty() == (*each.err == '\0'));
    }
  }
}

TEST_CASE("check does not run the program") {
  const Desk desk;
  desk.write("p.asm", "li $a0, 7\nli $v0, 17\nsyscall\n");
  const Finished finished = desk.marsc({"check", "p.asm"});
  CHECK(finished.status == 0);
  CHECK(finished.out.starts_with("ok:      3 instructions"));
  CHECK(!desk.has("p"));
}

}  // namespace
}  // namespace marsc::test
