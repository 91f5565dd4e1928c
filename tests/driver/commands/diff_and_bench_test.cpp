// `marsc diff` and `marsc bench` as a user meets them. A script plays the part of Java.
#include <nlohmann/json.hpp>

#include "tests/driver/helpers.h"

namespace marsc::test {
namespace {

constexpr std::string_view sleeper = "li $a0, 50\nli $v0, 32\nagain: syscall\nj again\n";

// Paints on m and n, and quits on q.
constexpr std::string_view key_counter = R"(lui $s0, 0xffff
frame: li $a0, 20
       li $v0, 32
       syscall
       lw $t0, 0($s0)
       beqz $t0, frame
       lw $t0, 4($s0)
       beq $t0, 'q', quit
       beq $t0, 'n', paint
       bne $t0, 'm', frame
paint: addi $s1, $s1, 1
       sw $s1, 0($gp)
       j frame
quit:
)";

// Exits only after a number in range and then an n.
constexpr std::string_view asker = R"(.data
range: .asciiz "Pick from 700 to 709: "
more:  .asciiz "Again (y/n)? "
.text
ask:   la $a0, range
       li $v0, 4
       syscall
       li $v0, 5
       syscall
       blt $v0, 700, ask
       bgt $v0, 709, ask
       la $a0, more
       li $v0, 4
       syscall
       li $v0, 12
       syscall
       bne $v0, 'n', ask
       li $a0, 77
       li $v0, 17
       syscall
)";

Finished with_java(const Desk& desk, const std::string& script,
                   std::vector<std::string> arguments) {
  desk.write("odd: $(name)*.jar", "");
  const std::string java = desk.write("bin/java", "#!/bin/sh\ncd \"$7\" || exit\n" + script);
  std::filesystem::permissions(java, std::filesystem::perms::owner_all);
  std::filesystem::create_directory(desk.path("temporary"));
  arguments.insert(arguments.end(), {"--mars", "odd: $(name)*.jar"});
  Finished finished = run_marsc(arguments, {.folder = desk.folder(),
                                            .environment = {"PATH=" + desk.path("bin") + ":/bin",
                                                            "TMPDIR=" + desk.path("temporary")}});
  CHECK(std::filesystem::is_empty(desk.path("temporary")));
  return finished;
}

TEST_CASE("diff says what it compared, and writes the native run's trace") {
  const Desk desk;
  const Finished finished =
      desk.marsc({"diff", probe("asm"), "--seed", "7", "--keys", probe("keys"), "--trace", "t"});
  CHECK(finished.status == 0);
  CHECK(finished.out.starts_with("same: "));
  CHECK_HAS(finished.out, "seed 7, 6 keys from the script");
  CHECK_HAS(finished.out, "a run-time error");
  CHECK(std::stod(finished.out.substr(finished.out.find("native:") + 7)) > 90);  // % compiled
  CHECK(desk.read("t") == read_file(probe("trace")));
}

TEST_CASE("diff ends an endless program") {
  const Desk desk;
  desk.write("sleeper.asm", sleeper);
  desk.write("spinner.asm", "spin: addiu $t0, $t0, 1\nj spin\n");
  CHECK_HAS(desk.marsc({"diff", "sleeper.asm"}).out, "5,000 frames");
  CHECK_HAS(desk.marsc({"diff", "sleeper.asm", "--max-steps", "20002"}).out, "10,000 frames");
  CHECK_HAS(desk.marsc({"diff", "spinner.asm"}).out, "250,000,000 steps");
  CHECK(desk.marsc({"diff", "spinner.asm", "--max-steps", "999999999999", "--timeout", "0.1"})
            .status == 4);
}

TEST_CASE("generated keys are the program's own, without the one that quits") {
  const Desk desk;
  desk.write("game.asm", key_counter);
  const Finished finished = desk.marsc({"diff", "game.asm", "--record-keys", "k", "--trace", "t"});
  CHECK_HAS(finished.out, "generated keys (m n)");
  CHECK_HAS(finished.out, "5,000 frames");
  desk.marsc({"run", "game.asm", "--keys", "k", "--trace", "again"});
  CHECK((desk.read("again") == desk.read("t")));
}

TEST_CASE("generated input answers the prompts, and given input takes its place") {
  const Desk desk;
  desk.write("asker.asm", asker);
  const Finished generated = desk.marsc({"diff", "asker.asm"});
  CHECK_HAS(generated.out, "generated lines");
  CHECK_HAS(generated.out, "status 77");
  const Finished given = desk.marsc({"diff", "asker.asm"}, "700\nn\n");
  CHECK_HAS(given.out, "6 bytes of standard input");
  CHECK_HAS(given.out, "35 bytes of output");
}

TEST_CASE("no run sees the files that another wrote") {
  const Desk desk;
  desk.write("log.txt", "old");
  desk.write("p.asm", R"(.data
    name: .asciiz "log.txt"
    .text
    la $a0, name
    li $a1, 9
    li $v0, 13
    syscall
    move $a0, $v0
    la $a1, name
    li $a2, 3
    li $v0, 15
    syscall)");
  const Finished finished = desk.marsc({"diff", "p.asm"});
  CHECK(finished.status == 0);
  CHECK_HAS(finished.out, "1 file written");
  CHECK(desk.read("log.txt") == "old");
}

TEST_CASE("diff and bench refuse what cannot be compared") {
  const Desk desk;
  desk.write("p.asm", "nop\n");
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"diff", "p.asm", "--clock", "real"}, "virtual clock"},
      {{"diff", "p.asm", "--screen", "terminal"}, "no screen"},
      {{"diff", "p.asm", "--self-modifying"}, "only ever interpreted"},
      {{"diff", "p.asm", "--trace", "p.asm"}, "p.asm"},
      {{"diff", "p.asm", "--mars", "absent.jar"}, "absent.jar"},
      {{"diff", "p.asm", "--mars", "p.asm", "--delayed-branching"}, "cannot replay delayed"},
      {{"bench", "p.asm", "--repeats", "0"}, "--repeats"},
  };
  for (const auto& [arguments, reason] : cases) {
    const Finished finished = desk.marsc(arguments);
    CHECK(finished.status == 2);
    CHECK_HAS(finished.err, reason);
  }
  const Finished no_java = run_marsc({"diff", "p.asm", "--mars", "p.asm"},
                                     {.folder = desk.folder(), .environment = {"PATH=/nowhere"}});
  CHECK(no_java.status == 2);
  CHECK_HAS(no_java.err, "Java Development Kit");
}

TEST_CASE("MARS's results are compared, and its refusals passed on") {
  const Desk desk;
  desk.write("p.asm", "li $a0, 5\nli $v0, 1\nsyscall\n");
  const std::string ends = "echo 3 0 exit 0 >ending; echo 2000000000 >nanoseconds; ";
  const Finished same = with_java(desk, ends + "printf 5 >output", {"diff", "p.asm"});
  CHECK(same.status == 0);
  CHECK_HAS(same.out, "native code and MARS agree");

  const Finished different = with_java(desk, ends + "printf 6 >output", {"diff", "p.asm"});
  CHECK(different.status == 1);
  CHECK_HAS(different.out, "at step 3, in frame 1, at p.asm:3");
  CHECK(with_java(desk, ends, {"bench", "p.asm"}).status == 1);

  const Finished timed =
      with_java(desk, ends + "printf 5 >output", {"bench", "p.asm", "--repeats=1", "--json"});
  CHECK(nlohmann::json::parse(timed.out)["engines"]["mars"]["seconds"].get<double>() == 2);

  const Finished refused =
      with_java(desk, "printf dialogs >unsupported; exit 1", {"diff", "p.asm"});
  CHECK(refused.status == 2);
  CHECK_HAS(refused.err, "cannot replay dialogs");
}

TEST_CASE("bench reports by frames, or by steps where there are none") {
  const Desk desk;
  desk.write("sleeper.asm", sleeper);
  desk.write("short.asm", "nop\n");
  const auto report = nlohmann::json::parse(
      desk.marsc({"bench", "sleeper.asm", "--max-frames", "50", "--repeats", "2", "--json"}).out);
  CHECK(report["frames"].get<int>() == 50);
  CHECK(report["steps"].get<int>() == 101);
  const auto& interpreter = report["engines"]["interpreter"];
  const std::vector<double> samples = interpreter["samples"];
  REQUIRE(samples.size() == 2);
  const double seconds = (samples[0] + samples[1]) / 2;
  CHECK(interpreter["seconds"].get<double>() == seconds);
  CHECK(interpreter["seconds_per_frame"].get<double>() == seconds / 50);
  CHECK(interpreter["time_against_native"].get<double>() ==
        seconds / report["engines"]["native"]["seconds"].get<double>());

  CHECK_HAS(desk.marsc({"bench", "sleeper.asm", "--repeats", "1"}).out, "time a frame");
  const std::string table = desk.marsc({"bench", "short.asm", "--repeats", "1"}).out;
  CHECK_HAS(table, "instructions a second");
  CHECK(table.find("frame") == std::string::npos);
}

}  // namespace
}  // namespace marsc::test
