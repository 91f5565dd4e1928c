// Which registers an instruction reads and writes, and which a message about it may show.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "isa/instruction.h"
#include "isa/registers.h"

namespace marsc::isa {

struct Program;

// One bit for each word of abi::Registers, in its order. The masks of a Syscall are the low bits.
namespace register_bit {
inline constexpr size_t general = 0, floating = 32, hi = 64, lo = 65, flags = 66;
inline constexpr size_t cop0 = flags + condition_flag_count, count = cop0 + 16;
}  // namespace register_bit

using RegisterSet = std::bitset<register_bit::count>;

// Neither has $zero. A register that may keep its value, or part of it, is in both. For a syscall
// they hold $v0 as read and nothing else: the rest depends on the service (see Syscall).
RegisterSet reads(const Instruction& instruction);
RegisterSet writes(const Instruction& instruction);

// The general and floating-point registers that the source line at `pc` reads, except $at and any
// that the line's earlier instructions have overwritten.
RegisterSet operands_shown(const Program& program, uint32_t pc);

// The registers that every engine has exact when a run ends at `pc`, before that instruction has
// had any effect: those operands, and $sp, $fp and $ra. At a syscall the operand is $v0, and the
// `reads` of the service that it names are exact as well.
RegisterSet registers_shown(const Program& program, uint32_t pc);

}  // namespace marsc::isa
