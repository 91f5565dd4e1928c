// Limits and failures of the surroundings, on the whole command.
#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "tests/runtime/guest.h"
#include "tests/runtime/hosts/folder.h"

namespace marsc::test {
namespace {

const std::string greet = "li $a0, 42\n li $v0, 1\n syscall\n";
const std::string print_forever = "again:" + greet + "j again";
const std::string sleep_forever = "li $a0, 0\n li $v0, 32\n again: syscall\n j again";

}  // namespace

TEST_CASE("the time limit ends a spin, a sleep, a read and a blocked write") {
  const std::string limited = "$RUN --timeout 0.3 --report report";
  const std::string open_pipe =
      ".data\n n: .asciiz \"pipe\"\n.text\n la $a0, n\n li $v0, 13\n syscall\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"spin: j spin", limited},
      {"li $a0, 9999999\n li $v0, 32\n syscall", limited},
      {"li $v0, 5\n syscall", "mkfifo pipe;" + limited + " <> pipe"},
      {"li $v0, 8\n syscall", limited + " < /dev/zero"},
      {open_pipe + "li $a0, 3\n li $a2, 1\n li $v0, 14\n syscall", "mkfifo pipe;" + limited},
      {"lui $a1, 0x1000\n lui $a2, 0x3f\n again: li $v0, 15\n syscall\n j again", limited},
      {print_forever, "mkfifo pipe;" + limited + " 1<> pipe"},
  };
  for (const auto& [source, script] : cases) {
    CAPTURE(source);
    const Folder folder(source);
    const Finished run = folder.shell(script);
    CHECK(run.status == 4);
    CHECK(run.err.starts_with("stopped at the time limit of 0.3 s"));
    CHECK(folder.report()["ending"] == "time-limit");
  }
  CHECK(Folder("spin: j spin").shell(limited, "native").status == 4);
}

TEST_CASE("the time limit ends work that cannot be interrupted, and only that") {
  const Folder folder("");
  runtime::RunOptions options{.timeout = 1000, .report = folder.path("report")};
  options.streams.errors = [](std::string_view) {};
  {
    const runtime::TimeoutGuard released(options);
  }

  const pid_t child = fork();
  if (child == 0) {
    options.timeout = 0.01;
    const runtime::TimeoutGuard guard(options);
    sleep(60);
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WEXITSTATUS(status) == 4);
  CHECK(folder.report()["ending"] == "time-limit");
}

TEST_CASE("the output limit is exact, and counts files") {
  const Finished printed = Folder(print_forever).shell("$RUN --max-output 5", "native");
  CHECK(printed.out == "42424");
  CHECK(printed.status == 4);
  CHECK(contains(printed.err, "output limit of 5 bytes"));
  CHECK(Folder(greet).shell("$RUN --max-output 2").status == 0);

  const Folder folder(R"(
    .data
    name: .asciiz "made"
    .text
    la $a0, name
    li $a1, 1
    li $v0, 13
    syscall
    move $a0, $v0
    move $a1, $gp
    li $a2, 300
    again: li $v0, 15
    syscall
    j again)");
  CHECK(folder.shell("MARSC_MAX_OUTPUT=1000 marsc mars nc main.asm").status == 4);
  CHECK(folder.read("made").size() == 1000);
}

TEST_CASE("a report tells the program's own status from marsc's") {
  const Folder exits("li $a0, 259\n li $v0, 17\n syscall");
  CHECK(exits.shell("$RUN --report report").status == 3);
  CHECK(exits.report()["ending"] == "exit");
  CHECK(exits.report()["exit_value"] == 259);

  const Folder faults(greet + "lw $t0, 8");
  const Finished run = faults.shell("$RUN --report report --stats");
  CHECK(run.out == "42");
  CHECK(contains(run.err, "steps        4\ninterpreted  4 (100.00%)"));
  CHECK(faults.report()["ending"] == "fault");
  CHECK(faults.report()["fault"]["line"] == 4);
  CHECK(faults.report()["fault"]["address"] == 8);
}

TEST_CASE("a step limit is status 4 and a frame limit 0") {
  const Folder folder(sleep_forever);
  const Finished run = folder.shell("$RUN --max-steps 10");
  CHECK(run.status == 4);
  CHECK(run.err.starts_with("stopped at the step limit of 10, before main.asm:3\n"));
  CHECK(folder.shell("$RUN --max-frames 10").status == 0);
}

TEST_CASE("a run that is killed has shown its output") {
  const Folder folder(greet + "spin: j spin");
  const auto kill_with = [&](const std::string& signal) {
    return folder
        .shell(
            "rm -f out; $RUN --trace trace > out & until [ -s out ]; do sleep 0.01; done; kill -" +
                signal + " $!; wait $!",
            "native")
        .status;
  };
  CHECK(kill_with("KILL") == 128 + 9);
  CHECK(folder.read("out") == "42");
  CHECK(folder.file_count() == 2);
  CHECK(kill_with("TERM") == 128 + 15);
  CHECK(folder.read("trace").starts_with("limit "));
}

TEST_CASE("a closed pipe ends the run quietly") {
  const Folder folder(print_forever);
  const Finished run = folder.shell("$RUN --report report | head -c 2; exit ${PIPESTATUS[0]}");
  CHECK(run.status == 128 + 13);
  CHECK(run.err.empty());
  CHECK(folder.report()["signal"] == 13);
}

TEST_CASE("a full disk is an error, and spoils no earlier file") {
  for (const char* option :
       {">", "--trace", "--screenshot", "--gif", "--record-keys", "--report"}) {
    const Finished run = Folder(greet).shell(std::string("$RUN ") + option + " /dev/full");
    CAPTURE(run.err);
    CHECK(run.status == 3);
    CHECK(contains(run.err, "No space left on device"));
  }
  const Folder folder(sleep_forever);
  folder.write("trace", "old");
  const Finished run = folder.shell("ulimit -f 100; $RUN --clock virtual --trace trace");
  CHECK(run.status == 3);
  CHECK(contains(run.err, "cannot write 'trace': File too large"));
  CHECK(folder.read("trace") == "old");
  CHECK(folder.file_count() == 2);
}

TEST_CASE("no output replaces an input") {
  const Folder folder(".include \"part.inc\"");
  folder.write("part.inc", greet);
  folder.write("other.asm", "nop");
  folder.write("keys", "1 a");
  std::filesystem::create_symlink("main.asm", folder.path("alias"));
  for (const char* option : {"--trace main.asm", "--gif ./part.inc", "--screenshot alias",
                             "--report other.asm", "--keys keys --record-keys keys"}) {
    const Finished run = folder.shell(std::string("$RUN ") + option);
    CAPTURE(run.err);
    CHECK(run.status == 2);
    CHECK(contains(run.err, "will not overwrite"));
  }
  CHECK(folder.read("part.inc") == greet);
}

TEST_CASE("options that cannot be honoured are refused before the program runs") {
  const Folder folder(greet);
  for (const char* option :
       {"--max-steps -1", "--max-frames 1x", "--timeout 0", "--timeout nan", "--speed 0",
        "--screen tv", "--clock fast", "--keys missing", "--sandbox missing", "--trace missing/t",
        "--report missing/r", "--trace t --gif ./t", "--record-keys k --clock real",
        "--display 8x8:256x256@0x20000000"}) {
    const Finished run = folder.shell(std::string("$RUN ") + option);
    CAPTURE(run.err);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(run.err.starts_with("marsc: "));
  }
  CHECK(folder.file_count() == 1);
}

}  // namespace marsc::test
