#include "inspect/debugger/place.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace marsc::inspect {
namespace {

using Type = Place::Type;

static_assert(sizeof(abi::Registers) == 4 * isa::register_bit::count);

uint8_t* register_bytes(const runtime::Machine& machine, uint32_t bit) {
  return reinterpret_cast<uint8_t*>(&machine.registers()) + size_t{4} * bit;
}

bool is_integer(const Operand& operand) {
  return !operand.place ||
         (operand.place->type != Type::Float && operand.place->type != Type::Double);
}

// A byte that holds 200 also holds -56, and a word that holds -1 also holds 0xffffffff. So a
// constant says which way to read the place.
double as_meant(double value, const Operand& operand, const Operand& other) {
  if (!operand.place || other.place || !is_integer(operand) || value >= 0) return value;
  const auto range = static_cast<double>(uint64_t{1} << 8 * operand.place->size());
  return other.constant >= range / 2 ? value + range : value;
}

bool is_met(const Condition::Comparison& comparison, const runtime::Machine& machine) {
  const std::optional<double> first = comparison.left.value(machine);
  const std::optional<double> second = comparison.right.value(machine);
  if (!first || !second) return false;
  const double left = as_meant(*first, comparison.left, comparison.right);
  const double right = as_meant(*second, comparison.right, comparison.left);
  if (left == right) return comparison.if_equal;
  if (left < right) return comparison.if_less;
  return left > right ? comparison.if_greater : comparison.if_less && comparison.if_greater;
}

}  // namespace

uint32_t Place::size() const {
  switch (type) {
    case Type::Byte:
    case Type::Text: return 1;
    case Type::Half: return 2;
    case Type::Double: return 8;
    default: return 4;
  }
}

isa::RegisterSet Place::registers() const {
  if (kind != Kind::Register) return {};
  return isa::RegisterSet(type == Type::Double ? 3 : 1) << where;
}

bool Place::overlaps(const Place& other) const {
  if (kind != Kind::Memory || other.kind != Kind::Memory) {
    return (registers() & other.registers()).any();
  }
  return where <= other.bytes().last && other.where <= bytes().last;
}

Place Place::fixed_in(const runtime::Machine& machine) const {
  if (kind != Kind::Memory) return *this;
  Place fixed = *this;
  fixed.where += machine.registers().general[base];
  fixed.base = 0;
  const uint64_t last = fixed.where + uint64_t{size()} * count - 1;
  for (uint64_t address = fixed.where & ~3U; address <= last; address += 4) {
    if (address > UINT32_MAX || !machine.word_at(address)) {
      throw std::runtime_error(
          fmt::format("there is no memory at {:#010x}", std::max<uint64_t>(address, fixed.where)));
    }
  }
  return fixed;
}

std::optional<uint64_t> Place::read(const runtime::Machine& machine) const {
  uint64_t bits = 0;
  if (kind == Kind::ProgramCounter) return machine.pc;
  if (kind == Kind::Register) {
    std::memcpy(&bits, register_bytes(machine, where), 4);
    if (type == Type::Double) std::memcpy(&bits, register_bytes(machine, where), 8);
    return bits;
  }
  for (uint32_t i = 0; i < size(); ++i) {
    const uint32_t address = where + machine.registers().general[base] + i;
    const std::optional<uint32_t> word = machine.word_at(address & ~3U);
    if (!word) return std::nullopt;
    bits |= uint64_t{*word >> address % 4 * 8 & 0xff} << 8 * i;
  }
  return bits;
}

void Place::write(runtime::Machine& machine, uint64_t bits) const {
  if (kind == Kind::ProgramCounter) {
    machine.pc = bits;
  } else if (kind == Kind::Register) {
    if (where == isa::reg::zero) throw std::runtime_error("$zero cannot be changed");
    std::memcpy(register_bytes(machine, where), &bits, size());
  } else {
    if (machine.is_text(where)) throw std::runtime_error("instructions cannot be changed");
    for (uint32_t i = 0; i < size(); ++i) machine.memory.write<uint8_t>(where + i, bits >> 8 * i);
  }
}

double Place::number(uint64_t bits) const {
  switch (type) {
    case Type::Float: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Type::Double: return std::bit_cast<double>(bits);
    case Type::Byte:
    case Type::Text: return static_cast<int8_t>(bits);
    case Type::Half: return static_cast<int16_t>(bits);
    default: return static_cast<int32_t>(bits);
  }
}

std::optional<double> Operand::value(const runtime::Machine& machine) const {
  if (!place) return constant;
  const std::optional<uint64_t> bits = place->read(machine);
  return bits ? std::optional(place->number(*bits)) : std::nullopt;
}

bool Condition::holds(const runtime::Machine& machine) const {
  return alternatives.empty() || std::ranges::any_of(alternatives, [&](const auto& row) {
           return std::ranges::all_of(row, [&](const auto& one) { return is_met(one, machine); });
         });
}

}  // namespace marsc::inspect
