// Run-time errors in plain words. Only the program and the Fault are consulted, never a register,
// so every engine gives the same message.
#pragma once

#include <string>

#include "isa/program.h"
#include "runtime/machine/fault.h"

namespace marsc::runtime {

struct Explanation {
  std::string cause;
  std::string advice = {};  // whole sentences, or empty
};

Explanation explain(const isa::Program& program, const Fault& fault);

// The explanation with its source line.
std::string describe_fault(const isa::Program& program, const Fault& fault, bool colour);

// As in "main.asm:12".
std::string place_of(const isa::Program& program, isa::SourceLine source);

}  // namespace marsc::runtime
