// Every limit holds, whatever the program does and whatever runs it. How promptly is for the
// benchmarks to say; here a limit that is missed shows as a run that has to be killed.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "tests/runtime/guest.h"
#include "tests/runtime/hosts/folder.h"

namespace marsc::test {
namespace {

// What a program may spend its time on. `{0}` is a label, and `{1}` a number of turns.
constexpr std::array<std::string_view, 7> phases = {
    // Loops that compile to something fast, or to nothing.
    "li $t0, {1}\n {0}: addiu $t0, $t0, -1\n bnez $t0, {0}\n",
    "li $t0, {1}\n {0}: sqrt.d $f2, $f0\n add.d $f0, $f0, $f2\n addiu $t0, $t0, -1\n"
    "bnez $t0, {0}\n",
    "li $t0, {1}\n {0}: li $t1, 400000\n {0}_: sw $t0, 0x10010000($t1)\n addiu $t1, $t1, -4\n"
    "bnez $t1, {0}_\n addiu $t0, $t0, -1\n bnez $t0, {0}\n",
    // Slow syscalls: a new random stream, megabytes copied in vain, and a search for a file.
    "li $t0, {1}\n {0}: move $a0, $t0\n li $v0, 41\n syscall\n addiu $t0, $t0, -1\n"
    "bnez $t0, {0}\n",
    "li $t0, {1}\n {0}: li $a0, 9\n lui $a1, 0x1000\n lui $a2, 0x3f\n li $v0, 15\n syscall\n"
    "addiu $t0, $t0, -1\n bnez $t0, {0}\n",
    "li $t0, {1}\n {0}: la $a0, missing\n li $a1, 0\n li $v0, 13\n syscall\n li $a0, 3\n"
    "li $v0, 16\n syscall\n addiu $t0, $t0, -1\n bnez $t0, {0}\n",
    "li $t0, {1}\n {0}: li $v0, 3\n syscall\n addiu $t0, $t0, -1\n bnez $t0, {0}\n",
};

// A few short phases, some output, and then one phase that would last for minutes or for ever.
std::string endless_program(int seed) {
  std::mt19937 random(seed);
  std::string source = ".data 0x10000000\n missing: .asciiz \"missing\"\n.text\n";
  auto add = [&, count = 0](size_t phase, uint32_t turns) mutable {
    source += fmt::format(fmt::runtime(phases[phase]), fmt::format("phase{}", count++), turns);
  };
  add(0, 20'000'000);  // would mislead any guess at how many steps there are to a second
  for (int i = 0; i < 3; ++i) add(random() % phases.size(), 1 + random() % 20);
  add(phases.size() - 1, 30'000);  // more than any buffer holds
  source += "again:\n";
  add(seed % phases.size(), 2'000'000'000);
  return source + "j again\n";
}

const std::string doodle_jump = source_path("asm-games/doodle-jump");
const std::string long_loop = "li $t0, 40000000\n again: addiu $t0, $t0, -1\n bnez $t0, again";

}  // namespace

TEST_CASE("each program stops at its time, step and output limit and on SIGTERM") {
  for (int seed = 0; seed < std::ssize(phases); ++seed) {
    const Folder folder(endless_program(seed));
    REQUIRE(folder.shell("marsc build main.asm -o built").status == 0);
    for (const std::string command :
         {"marsc run main.asm --engine interpreter", "marsc run main.asm --engine native",
          "marsc run main.asm --engine auto", "./built"}) {
      CAPTURE(seed);
      CAPTURE(command);
      const std::string run =
          "rm -f report out; timeout -s KILL 20 " + command + " --report report";
      CHECK(folder.shell(run + " --timeout 0.3 >/dev/null").status == 4);
      CHECK(folder.report()["ending"] == "time-limit");

      const uint64_t steps = 40'000'000 + 997 * seed;
      CHECK(folder.shell(fmt::format("{} --max-steps {} >/dev/null", run, steps)).status == 4);
      CHECK(folder.report()["steps"] == steps);

      CHECK(folder.shell(run + " --max-output 70001").out.size() == 70001);
      CHECK(folder.report()["ending"] == "output-limit");

      const std::string end_it = "until [ -s out ]; do sleep 0.01; done; sleep 0.05; kill $!";
      CHECK(folder.shell(fmt::format("{} >out & {}; wait $!", run, end_it)).status == 128 + 15);
      CHECK(folder.report()["signal"] == 15);
    }
  }
}

// The sanitizers need terabytes of address space.
TEST_CASE("Doodle Jump runs under a grader's limit on address space" *
          doctest::skip(MARSC_IS_SANITIZED)) {
  const Folder folder("");
  REQUIRE(folder.shell("marsc build " + doodle_jump + " -o built").status == 0);
  const std::string trace = read_file(source_path("tests/games/sessions/doodle-jump/demo.trace"));
  const std::string replay =
      " --keys " + doodle_jump + "/demo.keys --max-frames 2000 --trace trace";
  for (const std::string& command : {"marsc run " + doodle_jump, std::string("./built"),
                                     "marsc run --engine native " + doodle_jump}) {
    CAPTURE(command);
    CHECK(
        folder.shell(fmt::format("rm -f trace; ulimit -v 2000000; {}{}", command, replay)).status ==
        0);
    CHECK(folder.read("trace") == trace);
  }
  const Finished mars =
      folder.shell("ulimit -v 2000000; marsc mars nc sm p 30000 " + doodle_jump + "/main.asm");
  CHECK(contains(mars.out, "maximum step limit 30000 reached"));
}

TEST_CASE("without the memory or the threads to compile, a program is interpreted" *
          doctest::skip(MARSC_IS_SANITIZED)) {
  const Folder folder(long_loop);
  // A stack limit that cannot be met stops any thread from starting, even for root.
  for (const std::string limits : {"-d 60000", "-v 150000", "-v 2000000 -s 4000000"}) {
    CAPTURE(limits);
    CHECK(folder.shell("ulimit -S " + limits + "; $RUN --report report", "auto").status == 0);
    CHECK(folder.report()["interpreted_share"] == 1);
  }
}

TEST_CASE("a limit that is too low is named" * doctest::skip(MARSC_IS_SANITIZED)) {
  const Folder folder(long_loop);
  REQUIRE(folder.shell("marsc build main.asm -o built").status == 0);
  for (const std::string command : {"$RUN", "./built"}) {
    const Finished run = folder.shell("ulimit -v 2000000 -d 9000; " + command);
    CHECK(run.status == 2);
    CHECK(run.err.ends_with("out of memory under `ulimit -d 9000`\n"));
  }
  CHECK(folder.shell("ulimit -v 14000; ./built").err.ends_with("under `ulimit -v 14000`\n"));
}

}  // namespace marsc::test
