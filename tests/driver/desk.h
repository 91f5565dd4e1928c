// Where the tests of the driver run commands, as a user would.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

// Shows the text when it lacks the part.
#define CHECK_HAS(text, part) \
  CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(part))

namespace marsc::test {

// A scratch folder in which commands run.
class Desk : public Scratch {
 public:
  Finished marsc(std::vector<std::string> arguments, std::string input = {}) const {
    return run_marsc(std::move(arguments), {.input = std::move(input), .folder = folder()});
  }
  // The script finds the command as `marsc`.
  Finished shell(const std::string& script) const {
    const std::string preamble = "PATH=$(dirname \"$0\"):$PATH\n";
    return run_process({"sh", "-c", preamble + script, MARSC_BINARY}, {.folder = folder()});
  }
  bool has(std::string_view name) const { return std::filesystem::exists(path(name)); }
};

}  // namespace marsc::test
