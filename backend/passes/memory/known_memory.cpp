#include "backend/passes/memory/known_memory.h"

#include <algorithm>

#include "isa/registers.h"

namespace marsc::backend {

using namespace ir;

namespace {

constexpr int64_t deepest_offset = -(1 << 20);
constexpr int64_t highest_offset = 2048;  // a program starts 4096 bytes below the top

}  // namespace

std::optional<int64_t> KnownMemory::offset_of(Value value) const {
  const Displaced parts = value ? split_offset(value) : Displaced();
  const Variable base = parts.base ? parts.base.variable().value_or(0) : 0;
  if (!pointers.contains(base)) return std::nullopt;
  const int64_t offset = offsets[base] + parts.offset;
  return std::abs(offset) <= -deepest_offset ? std::optional(offset) : std::nullopt;
}

void KnownMemory::assign(Variable target, Value value) {
  const std::optional<int64_t> offset = offset_of(value);
  const bool is_constant = value && (value->reads - constants).empty();
  pointers.remove(target);
  constants.remove(target);
  if (is_constant) constants.add(target);
  if (!offset || !var::is_word(target)) return;
  pointers.add(target);
  offsets[target] = *offset;
}

void KnownMemory::forget(RegisterSet variables) {
  pointers -= variables;
  constants -= variables;
  cached -= variables;
  exposed -= variables;
}

RegisterSet KnownMemory::disputed(const KnownMemory& other) const {
  RegisterSet found = pointers - other.pointers;
  for (Variable v : pointers) {
    if (offsets[v] != other.offsets[v]) found.add(v);
  }
  return found;
}

bool KnownMemory::shares_frame(const KnownMemory& other) const {
  return anchor == other.anchor && offsets[isa::reg::sp] == other.offsets[isa::reg::sp];
}

bool FrameExtent::include(int64_t offset, uint8_t size) {
  if (offset > highest_offset || (offset - aligned_offset) % std::min(size, alignment) != 0) {
    return false;
  }
  if (size > alignment) {
    alignment = size;
    aligned_offset = offset;
  }
  begin = std::min(begin, offset);
  end = std::max(end, offset + size);
  return true;
}

}  // namespace marsc::backend
