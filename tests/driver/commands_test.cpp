// `marsc build`, `run` and `check` as a user meets them.
#include <filesystem>
#include <sstream>

#include "tests/driver/helpers.h"

namespace marsc::test {
namespace {

constexpr std::string_view doubler = R"(main: li $v0, 5
      syscall
      add $a0, $v0, $v0
      li $v0, 1
      syscall
      li $a0, 7
      li $v0, 17
      syscall
)";

void check_doubles(const Finished& finished) {
  CHECK(finished.out == "42");
  CHECK(finished.err == "");
  CHECK(finished.status == 7);
}

Finished run_doubler(const std::vector<std::string>& command) {
  return run_process(command, {.input = "21\n"});
}

TEST_CASE("a built binary stands alone") {
  const Desk desk;
  desk.write("double.asm", doubler);
  const Finished built = desk.marsc({"build", "double.asm"});
  REQUIRE(built.status == 0);
  CHECK(built.out + built.err == "");
  std::filesystem::remove(desk.path("double.asm"));
  const std::string binary = desk.path("double");

  check_doubles(run_doubler({"env", "-i", binary}));
  CHECK_HAS(run_process({binary, "--help"}).out, "--max-frames");
  CHECK(run_process({binary, "--no-such-option"}).status == 2);
  CHECK_HAS(run_process({binary}, {.input = "x\n"}).err, "double.asm:2");

  REQUIRE(run_process({"strip", binary}).status == 0);
  check_doubles(run_doubler({binary}));
}

TEST_CASE("a built binary loads only the C library" * doctest::skip(MARSC_IS_SANITIZED != 0)) {
  const Desk desk;
  desk.write("double.asm", doubler);
  REQUIRE(desk.marsc({"build", "double.asm"}).status == 0);
  const std::string dynamic = run_process({"readelf", "--dynamic", desk.path("double")}).out;
  CHECK_HAS(dynamic, "[libc.so");
  std::istringstream lines(dynamic);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("NEEDED") == std::string::npos) continue;
    const std::string name = line.substr(line.find('[') + 1);
    CAPTURE(name);
    CHECK((name.starts_with("libc.") || name.starts_with("libm.") || name.starts_with("ld-")));
  }
}

TEST_CASE("build's options change the file and not what it does") {
  const Desk desk;
  desk.write("double.asm", doubler);
  REQUIRE(desk.marsc({"build", "double.asm", "-o", "first"}).status == 0);
  REQUIRE(desk.marsc({"build", "-o", "second", "double.asm"}).status == 0);
  REQUIRE(desk.marsc({"build", "-O0", "double.asm", "-o", "it's $(quick) é"}).status == 0);
  CHECK((desk.read("first") == desk.read("second")));
  CHECK((desk.read("first") != desk.read("it's $(quick) é")));
  check_doubles(run_doubler({desk.path("it's $(quick) é")}));
}

TEST_CASE("build emits LLVM assembly and a listing") {
  const Desk desk;
  desk.write("double.asm", doubler);
  REQUIRE(desk.marsc({"build", "double.asm", "--emit", "llvm"}).status == 0);
  CHECK_HAS(desk.read("double.ll"), "\ndefine ");
  REQUIRE(desk.marsc({"build", "double.asm", "--emit", "listing"}).status == 0);
  CHECK_HAS(desk.read("double.lst"), "00422020");
  CHECK_HAS(desk.read("double.lst"), "add $a0, $v0, $v0");
  CHECK(desk.marsc({"build", "double.asm", "--emit=listing", "-o", "-"}).out ==
        desk.read("double.lst"));
}

TEST_CASE("a binary's default name avoids its source") {
  const Desk desk;
  desk.write("game/main.asm", doubler);
  desk.write("bare", doubler);
  REQUIRE(desk.marsc({"build", "game/"}).status == 0);
  check_doubles(run_doubler({desk.path("game.out")}));
  REQUIRE(desk.marsc({"build", "bare"}).status == 0);
  check_doubles(run_doubler({desk.path("bare.out")}));
  CHECK(desk.read("bare") == doubler);
}

TEST_CASE("a failed build loses nothing") {
  const Desk desk;
  desk.write("main.asm", ".include \"part.inc\"\n");
  desk.write("part.inc", doubler);
  desk.write("other.asm", doubler);
  desk.write("wrong.asm", "addd $t0, $t0, $t0\n");
  desk.write("old", "an earlier binary");
  std::filesystem::create_symlink("part.inc", desk.path("link"));
  for (const char* output : {"main.asm", "./part.inc", "link", "other.asm", "no/folder"}) {
    CAPTURE(output);
    const Finished finished = desk.marsc({"build", "main.asm", "-o", output});
    CHECK(finished.status == 2);
    CHECK_HAS(finished.err, output);
  }
  CHECK(desk.marsc({"build", "wrong.asm", "-o", "old"}).status == 2);
  CHECK(desk.read("main.asm") == ".include \"part.inc\"\n");
  CHECK(desk.read("part.inc") == doubler);
  CHECK(desk.read("other.asm") == doubler);
  CHECK(desk.read("old") == "an earlier binary");
}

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

TEST_CASE("every command has help, and refuses what it does not understand") {
  const Desk desk;
  desk.write("p.asm", "nop\n");
  const Finished overview = desk.marsc({"--help"});
  CHECK(overview.status == 0);
  for (const std::string command : {"run", "build", "diff", "bench", "check"}) {
    CAPTURE(command);
    CHECK_HAS(overview.out, ("\n  " + command + " ").c_str());
    const Finished help = desk.marsc({command, "--help"});
    CHECK(help.status == 0);
    CHECK(help.out.starts_with("Usage: marsc " + command));
    CHECK_HAS(help.out, "--start-at-main");

    const auto check_refuses = [&](std::vector<std::string> arguments, const char* reason) {
      arguments.insert(arguments.begin(), command);
      const Finished finished = desk.marsc(arguments);
      CHECK(finished.status == 2);
      CHECK(finished.out == "");
      CHECK_HAS(finished.err, reason);
    };
    check_refuses({}, "name a source");
    check_refuses({"absent.asm"}, "absent.asm");
    check_refuses({"p.asm", "--projekt"}, "--project");
  }
  CHECK_HAS(desk.marsc({"run", "p.asm", "--engine", "jit"}).err, "auto, native or interpreter");
  CHECK_HAS(desk.marsc({"build", "p.asm", "--emit", "wasm"}).err, "listing");
  CHECK(desk.marsc({}).status == 2);
}

TEST_CASE("the reference page names every option") {
  const std::string page = read_file(source_path("docs/commands.md"));
  for (const char* command : {"run", "build", "diff", "bench", "check"}) {
    std::istringstream words(run_marsc({command, "--help"}).out);
    for (std::string word; words >> word;) {
      if (!word.starts_with("--")) continue;
      const std::string option = word.substr(0, word.find_first_of(",.;:)'"));
      CHECK_MESSAGE(page.find(option) != std::string::npos, option);
    }
  }
}

TEST_CASE("check does not run the program") {
  const Desk desk;
  desk.write("double.asm", doubler);
  const Finished finished = desk.marsc({"check", "double.asm"});
  CHECK(finished.status == 0);
  CHECK(finished.out.starts_with("ok:      8 instructions"));
  CHECK(!desk.has("double"));
}

}  // namespace
}  // namespace marsc::test
