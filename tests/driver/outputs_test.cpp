// What every command does with its standard streams and the files that it writes.
#include <unistd.h>

#include <filesystem>

#include "tests/driver/desk.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

class Printer : public Desk {
 public:
  Printer() { write("p.asm", "li $a0, 4711\nli $v0, 1\nsyscall\n"); }

  // Root may write anywhere, unless it gives up that right.
  Finished shell_as_user(const std::string& command) const {
    return shell((geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "") + command);
  }
};

TEST_CASE("output that is lost is an error, said once") {
  const Printer desk;
  for (const std::string command :
       {"--help", "--version", "check p.asm", "diff p.asm", "bench p.asm --repeats 1", "run p.asm",
        "run --help", "diff --help", "mars p.asm", "mars nc p.asm", "mars nc me p.asm", "mars h",
        "build p.asm --emit listing -o -"}) {
    CAPTURE(command);
    const Finished full = desk.shell("marsc " + command + " >/dev/full");
    CHECK(full.status >= 2);
    CHECK_HAS(full.err, "No space left on device");
    CHECK(full.err.find("cannot write") == full.err.rfind("cannot write"));
    const Finished closed = desk.shell("marsc " + command + " >&-");
    CHECK(closed.status >= 2);
    CHECK_HAS(closed.err, "Bad file descriptor");
  }
}

TEST_CASE("a built binary is as careful as marsc") {
  const Printer desk;
  REQUIRE(desk.marsc({"build", "p.asm"}).status == 0);
  CHECK(desk.shell("./p >/dev/full").status == 3);
  CHECK(desk.shell("./p --help >/dev/full").status == 2);
  CHECK_HAS(desk.shell("./p --report --stats").err, "--report needs a value");
  CHECK_HAS(desk.shell("./p --trace -- word").err, "--trace needs a value");
}

TEST_CASE("a closed standard stream is not reused for another file") {
  const Printer desk;
  desk.write("error.asm", R"(
    li $a0, 2
    la $a1, word
    li $a2, 4
    li $v0, 15
    syscall
    .data
    word: .ascii "4711")");
  desk.write("read.asm", "li $v0, 5\nsyscall\n");
  const auto check_runs = [&](const std::string& prefix, const std::string& suffix) {
    const auto run = [&](const std::string& name, const std::string& redirection) {
      const Finished finished = desk.shell(prefix + name + suffix + " --trace t " + redirection);
      CHECK(desk.read("t").find("4711") == std::string::npos);
      return finished;
    };
    CHECK(run("p", ">&-").status == 3);
    CHECK(run("p", "<&- >&- 2>&-").status == 3);
    CHECK(run("error", "2>&-").status == 0);
    CHECK_HAS(run("read", "<&-").err, "there is none left");
  };
  check_runs("marsc run ", ".asm");
  REQUIRE(desk.shell("for name in p error read; do marsc build $name.asm; done").status == 0);
  check_runs("./", "");
  CHECK(desk.shell("marsc run error.asm --trace /dev/null >&- 2>&-").status == 0);
}

TEST_CASE("an output that exists keeps its mode") {
  const Printer desk;
  const auto mode_after = [&](const std::string& mode, const std::string& command) {
    return desk
        .shell("umask 022; echo old >out; chmod " + mode + " out; marsc " + command +
               " out >/dev/null && ! grep -qx old out && stat -c %a out")
        .out;
  };
  CHECK(mode_after("600", "run p.asm --report") == "600\n");
  CHECK(mode_after("666", "run p.asm --trace") == "666\n");
  CHECK(mode_after("640", "mars a p.asm dump .text HexText") == "640\n");
  CHECK(mode_after("744", "build p.asm -o") == "744\n");
  CHECK(mode_after("640", "build p.asm -o") == "750\n");
}

TEST_CASE("an output is written through links, even to a file that is not there yet") {
  const Printer desk;
  REQUIRE(desk.shell("mkdir a b; ln -s ../b/next a/link; ln -s report b/next; ln -s loop loop")
              .status == 0);
  CHECK(desk.marsc({"run", "p.asm", "--report", "a/link"}).status == 0);
  CHECK(fs::is_symlink(desk.path("a/link")));
  CHECK_HAS(desk.read("b/report"), "\"exit\"");
  CHECK_HAS(desk.marsc({"run", "p.asm", "--report", "loop"}).err, "symbolic links");
  CHECK(fs::is_symlink(desk.path("loop")));
}

TEST_CASE("the message says whether the file or its folder is at fault") {
  const Printer desk;
  desk.write("shut/out", "old");
  desk.write("locked", "old");
  REQUIRE(
      desk.shell("ln -s shut/out link; ln -s ../free shut/away; chmod a-w shut locked").status ==
      0);
  const auto report_to = [&](const std::string& name) {
    return desk.shell_as_user("marsc run p.asm --report " + name);
  };
  CHECK_HAS(report_to("shut/out").err, "/shut' is read-only");
  CHECK_HAS(report_to("link").err, "/shut' is read-only");
  CHECK_HAS(report_to("locked").err, "'locked': Permission denied");
  CHECK_HAS(report_to("absent/out").err, "there is no folder");
  CHECK(report_to("shut/away").status == 0);
  CHECK(desk.read("shut/out") + desk.read("locked") == "oldold");
  desk.shell("chmod u+w shut");
}

}  // namespace
}  // namespace marsc::test
