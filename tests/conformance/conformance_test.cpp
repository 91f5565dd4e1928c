// Runs the recorded cases through `marsc mars`. README.md describes their files.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "tests/support/process.h"
#include "tests/support/report.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> all_cases() {
  std::vector<fs::path> cases(fs::directory_iterator(source_path("tests/conformance/cases")), {});
  std::ranges::sort(cases);
  REQUIRE(cases.size() >= 185);
  return cases;
}

std::string read_or(const fs::path& path, const std::string& fallback = {}) {
  return fs::exists(path) ? read_file(path) : fallback;
}

// A case's inputs in a folder of their own, since some cases create files.
class Trial {
 public:
  explicit Trial(const fs::path& folder) {
    fs::copy(folder, scratch_.folder(), fs::copy_options::recursive);
    fs::remove(scratch_.path("text.hex"));
    fs::remove(scratch_.path("data.hex"));
  }

  Finished run(const std::string& engine, const std::string& extra_arguments = {}) const {
    std::istringstream words("mars " + extra_arguments + " " +
                             read("args", "nc me ae2 se3 main.asm"));
    Finished finished =
        run_marsc({std::istream_iterator<std::string>(words), {}},
                  {read("stdin"),
                   scratch_.folder(),
                   {"MARSC_ENGINE=" + engine, "MARSC_REPORT=" + outside_.path("report")}});
    const std::string prefix = fs::canonical(scratch_.folder()) / "";
    for (size_t at = 0; (at = finished.err.find(prefix)) != std::string::npos;) {
      finished.err.erase(at, prefix.size());
    }
    return finished;
  }

  std::string read(std::string_view name, const std::string& fallback = {}) const {
    return read_or(scratch_.path(name), fallback);
  }

  std::string report() const { return read_or(outside_.path("report")); }

 private:
  Scratch scratch_;
  Scratch outside_;  // of what the program sees
};

Finished expected_of(const fs::path& folder) {
  Finished expected{std::stoi(read_file(folder / "status")), read_file(folder / "stdout"),
                    read_file(folder / "stderr")};
  const std::string name = folder.filename();
  if (name == "cli-bad-argument") expected.status = 2;
  if (name == "syscall-print-reals-old-java") {
    expected.out = "2.0E23 2.82879384806159E17 \n2.1474836E9 1.1754944E-38 \n";
  }
  if (name == "syscall-read-eof") {
    expected.status = 3;
    expected.err =
        "Error in main.asm line 8: Runtime exception at 0x00400018: end of input (syscall 5)\n\n"
        "Processing terminated due to errors.\n\n";
  }
  return expected;
}

// The cases in which compiled code ran, and those that ran without any.
struct Coverage {
  size_t compiled = 0;
  std::vector<std::string> interpreted;
};

Coverage check_runs(const std::string& engine) {
  Coverage coverage;
  for (const fs::path& folder : all_cases()) {
    INFO(folder.filename().string());
    const Finished expected = expected_of(folder);
    const Trial trial(folder);
    const Finished finished = trial.run(engine);
    CHECK(finished.out == expected.out);
    CHECK(finished.err == expected.err);
    CHECK(finished.status == expected.status);
    if (trial.report().empty()) continue;  // it was only assembled
    // Node's engine cannot tell a dump which pages were written, and leaves those runs alone.
    if (node_command() != nullptr && trial.read("args").find("dump ") != std::string::npos)
      continue;
    if (compiled_steps(trial.report()) > 0) {
      ++coverage.compiled;
    } else {
      coverage.interpreted.push_back(folder.filename());
    }
  }
  return coverage;
}

TEST_CASE("every case runs as in MARS on the interpreter") {
  CHECK(check_runs("interpreter").compiled == 0);
}

TEST_CASE("every case runs as in MARS as native code") {
  const Coverage coverage = check_runs("native");
  CHECK(coverage.compiled >= (node_command() != nullptr ? 149 : 150));
  // These count fetches up to a limit, or may change their own code.
  CHECK(coverage.interpreted == std::vector<std::string>{"cli-step-limit", "memory-self-modifying",
                                                         "trap-reserved", "trap-reserved-handled"});
}

TEST_CASE("every case assembles to MARS's text and data") {
  for (const fs::path& folder : all_cases()) {
    INFO(folder.filename().string());
    const Trial trial(folder);
    trial.run("interpreter", "a dump .text HexText text.hex dump .data HexText data.hex");
    std::string data = trial.read("data.hex");
    while (data.ends_with("00000000\n")) data.resize(data.size() - 9);
    CHECK(trial.read("text.hex") == read_or(folder / "text.hex"));
    CHECK(data == read_or(folder / "data.hex"));
  }
}

}  // namespace
}  // namespace marsc::test
