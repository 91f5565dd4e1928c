// What the tests of the driver share.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "frontend/assemble.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

// Shows the text when it lacks the part.
#define CHECK_HAS(text, part) \
  CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(part))

namespace marsc::test {

// probe.asm touches every rule of a replay. probe.trace and probe.stdout are real MARS 4.5's, for
// probe.keys and seed 7.
inline std::string probe(std::string_view extension) {
  return source_path("tests/runtime/probe." + std::string(extension));
}

inline isa::Program assemble_path(const std::string& path) {
  frontend::Assembly assembly = frontend::assemble({path});
  REQUIRE(assembly.program);
  return std::move(*assembly.program);
}

// A scratch folder in which commands run.
class Desk : public Scratch {
 public:
  Finished marsc(std::vector<std::string> arguments, std::string input = {}) const {
    return run_marsc(std::move(arguments), {.input = std::move(input), .folder = folder()});
  }
  bool has(std::string_view name) const { return std::filesystem::exists(path(name)); }
};

}  // namespace marsc::test
