// A program under test, and what an engine makes of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/register_use.h"
#include "runtime/hosts/process/run.h"

namespace marsc::test {

// As a file, its first line is a comment with the options of marsc that give these settings.
struct Sample {
  isa::Settings settings;
  std::vector<std::string> lines;

  static Sample parse(std::string_view text);
  std::string text() const;
  std::optional<isa::Program> assemble() const;
};

// Every run gets the same console input and keys.
inline constexpr std::string_view sample_input = "7\n-2147483648\n65\n1\n0\n2147483647\n3\n4\n";
inline constexpr std::string_view sample_keys = "0 a\n0 b\n1 c\n2 d\n5 e\n12 f\n40 g\n";
inline constexpr uint64_t sample_steps = 30'000;

// Where in `.data` a generated program keeps things. The display shows all of it.
inline constexpr uint32_t arena_offset = 0x200;
inline constexpr uint32_t observed_offset = 0xc00;
isa::Display sample_display(const isa::Settings& settings);

struct Run {
  runtime::Outcome outcome;
  isa::RegisterSet shown;  // by a message about its ending
  std::string output;
  std::string trace;
};

Run run_sample(const isa::Program& program, uint64_t max_steps = sample_steps,
               runtime::CodeSource* code = nullptr);

// Each of these is empty if there is no difference.
std::string compare(std::string_view what, std::string_view expected, std::string_view actual);
std::string joined(std::initializer_list<std::string> differences);
std::string describe_difference(const Run& reference, const Run& other);

}  // namespace marsc::test
