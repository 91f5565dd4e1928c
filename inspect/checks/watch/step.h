// An instruction, decoded for the checks once so that each run of it is quick.
#pragma once

#include <cstdint>

#include "inspect/checks/conventions.h"
#include "inspect/checks/objects.h"
#include "isa/register_use.h"

namespace marsc::inspect {

// Registers are numbered as in isa::register_bit, with HI standing for LO too. What is written to
// $zero, or not at all, goes here.
inline constexpr uint8_t nowhere = isa::register_bit::cop0;

struct Step {
  // In order of how much they do: arithmetic first, and from Store on, more than write a register.
  enum class Action : uint8_t {
    Compute,
    Add,  // or anything else that leaves a pointer a pointer
    Subtract,
    Select,
    Load,
    Store,
    Branch,
    Jump,
    Call,
    JumpThrough,  // a register, so perhaps a return
    Syscall,
    LeaveHandler,
  };

  Place statement = nullptr;
  isa::Instruction instruction;
  Action action = Action::Compute;
  uint8_t left = 0;   // the base of an access
  uint8_t right = 0;  // the value of a store
  uint8_t target = nowhere;
  uint8_t second_target = nowhere;
  uint8_t size = 0;     // of an access
  Registers reads = 0;  // whose values it needs
  Registers uses = 0;   // those that it does not just update
  Registers keeps = 0;  // the target, if it is one of `kept_registers`
  Tag made = tag::none;
};

Step decode_step(const isa::Instruction& instruction, Place statement, const Objects& objects);

}  // namespace marsc::inspect
