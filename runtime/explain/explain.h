// Why and where a run ended badly, in plain words.
//
// Everything is worked out afterwards from the program, its memory and `isa::registers_shown`,
// which every engine has exact. So every engine gives the same message, and at no cost to a run
// that ends well.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/program.h"
#include "runtime/machine/fault.h"
#include "runtime/machine/machine.h"

namespace marsc::runtime {

struct ShownRegister {
  std::string name;  // as in "$t0"
  uint64_t bits;     // 64 of them for a double
  std::string text;
};

struct ShownCall {
  std::string routine;
  const isa::Statement* call;  // null if it is not known
  uint32_t count;              // of such calls, one directly inside another
  uint32_t omitted = 0;        // calls that are left out after it, from the middle of a long list
};

struct Explanation {
  std::string cause = {};   // of a fault
  std::string advice = {};  // whole sentences, or empty if the evidence supports none

  // The instruction in question, which for a jump to nowhere is the jump.
  uint32_t pc = 0;
  bool has_begun = true;
  const isa::Statement* statement = nullptr;  // null if there is none in the source
  std::vector<ShownRegister> registers = {};
  std::vector<ShownCall> calls = {};  // innermost first, for as far as they are certain
};

Explanation explain_fault(const isa::Program& program, const Machine& machine, const Fault& fault);

// For a run that a limit or a signal stopped. `pc` is the next instruction, unless it is one that
// the machine has gone past, such as a syscall that printed too much.
Explanation explain_stop(const isa::Program& program, const Machine& machine, uint32_t pc);

}  // namespace marsc::runtime
