// What programs mean by their registers and their stack.
#pragma once

#include <cstdint>

#include "isa/program.h"
#include "isa/syscalls.h"

namespace marsc::inspect {

// Bit n is general register n.
using Registers = uint32_t;

inline constexpr Registers argument_registers = 0x000000f0;
inline constexpr Registers temporary_registers = 0x0300ff00;
inline constexpr Registers saved_registers = 0x00ff0000;
// Those in which a caller might hope to keep a value.
inline constexpr Registers kept_registers =
    argument_registers | temporary_registers | saved_registers;

constexpr Registers only(uint8_t r) { return Registers{1} << r; }
constexpr bool holds(Registers set, uint8_t r) { return (set & only(r)) != 0; }

// The registers whose values matter to it, as in isa::Syscall.
uint64_t arguments_of(const isa::Syscall& service);

// Whether the code at `link` starts by taking a result from the `bytes` at the top of the stack.
bool pops_result(const isa::Program& program, uint32_t link, uint32_t bytes);

}  // namespace marsc::inspect
