// The interpreter's coprocessor 1: the instructions that touch neither memory nor the program
// counter.
#pragma once

#include <marsc/abi.h>

#include <cstdint>

#include "isa/instruction.h"

namespace marsc::runtime {

void execute_floating(isa::Instruction instruction, abi::Registers& registers);

// Flags 8 to 31 assemble, and read as flag 0 (Coprocessor1.getConditionFlag).
inline bool condition_flag(const abi::Registers& registers, uint8_t number) {
  return registers.flags[number < registers.flags.size() ? number : 0] != 0;
}

// Throws the fault for a double in an odd register. `numbers` are ORed together, and `which` is
// MARS's name for them.
void require_even(uint32_t numbers, const char* which);

}  // namespace marsc::runtime
