// All that a run depends on, fixed so that it can be repeated on any engine.
#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>

#include "isa/program.h"
#include "runtime/hosts/process/options.h"

namespace marsc::driver {

// Standard input, kept so that every run reads the same. The stream is read only as far as a run
// asks, since it may be endless, or open and silent.
class ConsoleInput {
 public:
  explicit ConsoleInput(std::string text) : text_(std::move(text)) {}
  explicit ConsoleInput(std::FILE* stream) : stream_(stream) {}

  // Fills the buffer unless the input ends, as a read from a file does.
  size_t read(size_t position, std::span<char> buffer);
  bool is_empty();
  const std::string& text_so_far() const { return text_; }

 private:
  std::string text_;
  std::FILE* stream_ = nullptr;
};

struct Scenario {
  const isa::Program& program;
  runtime::RunOptions options;  // has no output files
  std::shared_ptr<ConsoleInput> input;
  std::string generated_keys = {};  // the different ones, if the program reads them
  bool input_is_generated = false;

  // Ready for `runtime::run`. Output is thrown away, and files are written only to memory.
  runtime::RunOptions run_options() const;
  std::string describe() const;
};

struct Limits {
  uint64_t frames;
  uint64_t steps;
};

// Keeps the user's choices, and makes up the keys and the input that are missing. `stream` is the
// user's input, or null. Throws std::runtime_error for options that cannot be repeated.
Scenario make_scenario(const isa::Program& program, runtime::RunOptions options, std::FILE* stream,
                       Limits default_limits);

}  // namespace marsc::driver
