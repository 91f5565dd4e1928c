// The words of each kind of finding, whether a run or the text alone has shown it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "inspect/checks/finding.h"

namespace marsc::inspect {

// A statement of a pointer argument may be null, for code that the program made itself.
using Place = const isa::Statement*;

// `routine` is the address of the routine that returns; nothing if no call is open.
Finding overwritten_return_address(const isa::Program& program, std::optional<uint32_t> routine,
                                   Place call, Place jump);

Finding unbalanced_stack(const isa::Program& program, uint32_t routine, int32_t moved, Place call,
                         Place jump);

// A caller's value that did not survive a call.
struct Loss {
  uint8_t r;
  uint32_t routine;  // that overwrote it
  Place set;
  Place call;
  Place overwrite;
  Place read;
};
Finding lost_register(const isa::Program& program, const Loss& loss);

enum class Use : uint8_t { Branch, Address, Output, Service };
// Registers are numbered as in isa::register_bit.
Finding unset_register(uint8_t r, Use use, Place place);
Finding unset_stack_word(Place load, Use use, Place place);

// Data under one label, or a block of the heap.
struct Object {
  uint32_t first;
  uint32_t end;
  const isa::Symbol* label = nullptr;
  Place allocation = nullptr;

  // One value, which may be the first field of a record whose fields each have a label.
  bool is_scalar(uint32_t size) const { return end - first <= std::max(size, 4U); }
};
// `other` is the object that the address lies in, if any.
Finding overrun(const Object& object, const Object* other, uint32_t address, bool stores,
                Place access);

Finding off_display(const isa::Display& display, bool is_stated, uint32_t address, Place store);

Finding endless_loop(Place jump, Place start);

}  // namespace marsc::inspect
