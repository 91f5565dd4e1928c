// How messages name addresses, values, registers and labels.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "isa/program.h"

namespace marsc::runtime {

// Where a person would look for it: at the call, if it came from a macro.
isa::SourceLine line_of(const isa::Statement& statement);

// The label that the address is at or soon after; null if there is none.
const isa::Symbol* label_over(const isa::Program& program, uint32_t address);
const isa::Symbol* label_at(const isa::Program& program, uint32_t address);

// The directive that follows the label, such as ".word"; empty if none does.
std::string_view directive_of(const isa::Program& program, const isa::Symbol& label);

// As in "0x10010004 ('scores' + 4)".
std::string address_words(const isa::Program& program, uint32_t address);

// As a number, an address or both, by what it looks like.
std::string value_words(const isa::Program& program, uint32_t value);

// Its label, or else its address.
std::string routine_name(const isa::Program& program, uint32_t entry);

std::string register_name(uint8_t number);

// As in "1 byte" and "8 bytes", whatever the sign.
std::string bytes_words(int64_t count);

}  // namespace marsc::runtime
