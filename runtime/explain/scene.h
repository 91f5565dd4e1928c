// The evidence at the place where a run ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isa/program.h"
#include "isa/register_use.h"
#include "runtime/explain/flow/graph.h"
#include "runtime/explain/flow/open_calls.h"
#include "runtime/explain/flow/origins.h"
#include "runtime/machine/machine.h"

namespace marsc::runtime {

struct Scene {
  Scene(const isa::Program& program, const Machine& machine, uint32_t pc, flow::Moment moment);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  isa::Instruction instruction() const;  // a nop if there is no statement

  // Nothing for a register that some engine may not have exact here.
  std::optional<uint32_t> general(uint8_t r) const;

  // Of a register that this line reads.
  std::vector<flow::Writer> last_writers(uint8_t r) const;
  flow::Origins origins_of(uint8_t r) const;

  // As in "line 4", or "line 4 of sum.asm" if that is another file than this line's.
  std::string line_words(const isa::Statement& other) const;
  // Its label in quotes.
  std::string routine_words(uint32_t entry) const;

  const isa::Program& program;
  const Machine& machine;
  const isa::Statement* statement;  // null unless the source has the instruction that is there
  isa::RegisterSet operands;        // those of its line, or of its syscall, that are exact
  flow::Graph graph;
  flow::Stack stack;
};

}  // namespace marsc::runtime
