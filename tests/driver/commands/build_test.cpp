// `marsc build` as a user meets it.
#include <filesystem>
#include <sstream>

#include "tests/driver/desk.h"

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

TEST_CASE("a built binary needs nothing newer than Ubuntu 22.04's glibc" *
          doctest::skip(MARSC_IS_SANITIZED != 0)) {
  const Desk desk;
  desk.write("double.asm", doubler);
  const std::string newest = desk.shell(R"(
    marsc build double.asm
    readelf --version-info double | grep -o 'Name: GLIBC_[^ ]*' | sort -V | tail -n 1)")
                                 .out;
  constexpr std::string_view prefix = "Name: GLIBC_2.";
  REQUIRE(newest.starts_with(prefix));
  CHECK(std::stoi(newest.substr(prefix.size())) <= 35);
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

TEST_CASE("a binary's name is not left to suggest another system or format") {
  const Desk desk;
  desk.write("double.asm", doubler);
  const auto warning = [&](const char* output, const char* format) {
    const Finished built = desk.marsc({"build", "double.asm", "-o", output, "--emit", format});
    CHECK(built.status == 0);
    return built.err;
  };
  CHECK_HAS(warning("x.exe", "exe"), "will not run on Windows\nFor a web page that plays anywhere");
  CHECK_HAS(warning("X.EXE", "exe"), "will not run on Windows");
  CHECK_HAS(warning("x.wasm", "exe"), "will not run in a browser");
  CHECK_HAS(warning("x.cpp", "exe"), "add --emit cpp");
  CHECK(warning("x.lst", "listing") == "");
  CHECK(warning("exe", "exe") == "");
  check_doubles(run_doubler({desk.path("x.exe")}));
}

TEST_CASE("a page's options are checked before anything is written") {
  const Desk desk;
  desk.write("double.asm", doubler);
  desk.write("old.html", "an earlier page");
  desk.write("a/Words.txt", "one");
  desk.write("b/words.txt", "two");
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"build", "double.asm", "-o", "old.html"});
    const Finished built = desk.marsc(words);
    CHECK(built.status == 2);
    CHECK(desk.read("old.html") == "an earlier page");
    return built.err;
  };
  CHECK_HAS(refusal({"--embed", "none.txt"}), "cannot embed 'none.txt': No such file");
  CHECK_HAS(refusal({"--embed", "/dev/zero"}), "it is not a file or a folder");
  CHECK_HAS(refusal({"--embed", desk.path("a/Words.txt"), "--embed", desk.path("b/words.txt")}),
            "would have the same name as");
  CHECK_HAS(refusal({"--embed", "old.html"}), "it is the page itself");
  CHECK_HAS(refusal({"--embed", "a", "--emit", "cpp"}), "--embed is only for a web page");
  CHECK_HAS(refusal({"--speed", "fast"}), "--speed needs auto, max or a number");
  CHECK_HAS(refusal({"-g"}), "-g does not go with --emit html");
}

}  // namespace
}  // namespace marsc::test
