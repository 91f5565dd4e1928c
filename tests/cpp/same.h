// Builds emitted C++, and requires that the binary does and says what the interpreter does.
#pragma once

#include <doctest/doctest.h>

#include "tests/support/cpp_compiler.h"
#include "tests/support/scratch.h"

namespace marsc::test {

using Words = std::vector<std::string>;

inline const Words gcc = {"g++", "-O2"};
inline const Words clang = {"clang++-19", "-O2"};
inline const Words sanitized = {"g++", "-O1", "-fsanitize=undefined", "-fno-sanitize-recover=all"};

Words operator+(Words words, const Words& more);

// `program` is sources in `folder`, and options for the assembler. Requires that no line is
// overlong.
std::string emit(const std::filesystem::path& folder, const Words& program);

class Built {
 public:
  Built(const std::filesystem::path& folder, const Words& program, const Words& compiler);
  // From C++ that was emitted earlier.
  Built(std::filesystem::path folder, Words program, const Words& compiler, const std::string& cpp);

  // Each run gets its own copy of the folder. Returns what the binary printed.
  Finished check_same(const Words& options = {}, const std::string& input = {});
  double compiled_share() const { return compiled_share_; }  // of the last run's steps

 private:
  std::filesystem::path folder_;
  Words program_;
  std::string description_;
  Scratch scratch_;
  double compiled_share_ = 0;
};

// The output of one run.
inline std::string check_same(const std::filesystem::path& folder, const std::string& source,
                              const Words& compiler, const Words& options = {},
                              const std::string& input = {}) {
  return Built(folder, {source}, compiler).check_same(options, input).out;
}

}  // namespace marsc::test
