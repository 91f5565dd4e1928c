#include "tests/cpp/same.h"

#include <sstream>

#include "backend/cpp/text/layout.h"
#include "tests/support/report.h"

namespace marsc::test {

namespace fs = std::filesystem;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string emit(const fs::path& folder, const Words& program) {
  const Finished emitted =
      run_marsc(Words{"build", "--emit=cpp", "-o", "-"} + program, {.folder = folder});
  REQUIRE_MESSAGE(emitted.status == 0, emitted.err);
  std::istringstream lines(emitted.out);
  for (std::string line; std::getline(lines, line);) {
    if (line.size() > backend::cpp::longest_line) FAIL("an overlong line: ", line);
  }
  return emitted.out;
}

Built::Built(const fs::path& folder, const Words& program, const Words& compiler)
    : Built(folder, program, compiler, emit(folder, program)) {}

Built::Built(fs::path folder, Words program, const Words& compiler, const std::string& cpp)
    : folder_(std::move(folder)), program_(std::move(program)) {
  for (const std::string& word : compiler) description_ += word + ' ';
  description_ += folder_ / program_.front();
  const Finished built =
      compile_cpp(compiler, scratch_.write("program.cpp", cpp), scratch_.path("program"));
  REQUIRE_MESSAGE(built.status == 0, description_, "\n", built.err);
}

Finished Built::check_same(const Words& options, const std::string& input) {
  INFO(description_, ", given '", input.substr(0, 40), "'");
  const auto run = [&](const Words& command) {
    const Scratch copy;
    fs::copy(folder_, copy.folder(), fs::copy_options::recursive);
    const Words replay = {"--clock=virtual", "--screen=none", "--trace=" + copy.path("trace"),
                          "--report=" + copy.path("report")};
    const Finished finished = run_process(command + replay + options, {input, copy.folder()});
    return std::tuple(finished, copy.read("trace"), copy.read("report"));
  };
  const std::string warnings =
      run_marsc(Words{"build", "--emit=listing", "-o", "-"} + program_, {.folder = folder_}).err;
  const auto [expected, expected_trace, expected_report] =
      run(Words{MARSC_BINARY, "run", "--engine=interpreter"} + program_);
  const auto [actual, trace, report] = run({scratch_.path("program")});
  CHECK(actual.status == expected.status);
  CHECK(actual.out == expected.out);
  CHECK(warnings + actual.err == expected.err);
  CHECK(trace == expected_trace);
  CHECK(without_engine(report) == without_engine(expected_report));
  CHECK_MESSAGE(compiled_steps(report) > 0, "none of the C++ ran");
  compiled_share_ = test::compiled_share(report);
  return actual;
}

}  // namespace marsc::test
