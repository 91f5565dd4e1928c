// What a user can look at, watch or change: a register or some memory. And conditions on those.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isa/register_use.h"
#include "runtime/machine/machine.h"

namespace marsc::inspect {

struct Place {
  enum class Kind : uint8_t { Register, ProgramCounter, Memory };
  enum class Type : uint8_t { Word, Half, Byte, Text, Float, Double, Colour };

  Kind kind = Kind::Memory;
  Type type = Type::Word;
  uint32_t where = 0;  // an address, or one of isa::register_bit
  uint8_t base = 0;    // a register to add to the address
  uint32_t count = 1;  // of values in a row
  std::string name = {};

  uint32_t size() const;  // of one value, in bytes
  isa::AddressRange bytes() const { return {where, where + size() * count - 1}; }
  isa::RegisterSet registers() const;
  bool overlaps(const Place& other) const;

  // With the base added. Throws std::runtime_error if it is not memory that can be read.
  Place fixed_in(const runtime::Machine& machine) const;
  // One of its values, with no name.
  Place element(uint32_t index) const { return {kind, type, where + index * size(), base}; }

  // The bits of the first value, or nothing if there is no such memory. No device is disturbed.
  std::optional<uint64_t> read(const runtime::Machine& machine) const;
  // Throws std::runtime_error.
  void write(runtime::Machine& machine, uint64_t bits) const;
  // What bits of its type stand for. Integers are signed.
  double number(uint64_t bits) const;
};

// A number as it was written, or what a place holds.
struct Operand {
  std::optional<Place> place = {};
  double constant = 0;

  std::optional<double> value(const runtime::Machine& machine) const;
};

struct Condition {
  struct Comparison {
    Operand left;
    Operand right;
    bool if_less;
    bool if_equal;
    bool if_greater;
  };
  // It holds if all of any one row do, or if there is no row.
  std::vector<std::vector<Comparison>> alternatives = {};

  bool holds(const runtime::Machine& machine) const;
};

}  // namespace marsc::inspect
