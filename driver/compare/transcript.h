// All that can be seen of one run, in a form that does not depend on the engine.
#pragma once

#include <marsc/abi.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/compare/scenario.h"
#include "runtime/record/outcome.h"

namespace marsc::driver {

struct FrameMark {
  uint64_t steps;
  uint32_t crc;

  bool operator==(const FrameMark&) const = default;
};

struct MemoryWord {
  uint32_t address;
  uint32_t value;

  bool operator==(const MemoryWord&) const = default;
};

struct Transcript {
  std::string output;
  std::map<std::string, std::string> files;  // those written, by their full paths
  std::vector<FrameMark> frames;
  std::string ending;  // as in a trace: "exit 0", "fault 4 00400010" or "limit"
  uint64_t steps = 0;
  uint32_t pc = 0;
  std::vector<MemoryWord> memory;   // the words that are not zero, by address
  std::vector<uint32_t> registers;  // as many as are exact, in the order of `register_name`

  // These two come only from marsc's own engines.
  std::optional<std::string> errors;
  std::optional<runtime::Outcome> outcome;

  uint32_t word_at(uint32_t address) const;
};

std::string register_name(size_t index);

// `options` come from Scenario::run_options. With no `code`, interprets.
runtime::Outcome run_once(const isa::Program& program, const runtime::RunOptions& options,
                          const abi::CompiledCode* code);
Transcript transcribe(const isa::Program& program, runtime::RunOptions options,
                      const abi::CompiledCode* code = nullptr);

// The layout's segments of data, each once, by address.
std::vector<isa::AddressRange> data_segments(const isa::MemoryLayout& layout);

// As in "1,000 frames and 52,311 steps, up to the frame limit".
std::string describe_run(const isa::Program& program, const runtime::Outcome& outcome);

}  // namespace marsc::driver
