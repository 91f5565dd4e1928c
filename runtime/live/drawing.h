// Tells pictures from other data in the guest's memory. Stores to the display are not watched, so
// this is how the runtime learns that a program draws, and where.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "isa/program.h"
#include "runtime/machine/memory.h"

namespace marsc::runtime {

// False for counters, addresses and arrays of small numbers.
bool looks_like_picture(std::span<const uint32_t> units);

// Settings that would show what the program has drawn, if `assumed` does not.
std::optional<isa::Display> suggest_display(const isa::Program& program, const Memory& memory,
                                            const isa::Display& assumed);

}  // namespace marsc::runtime
