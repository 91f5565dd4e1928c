// What is known of the registers and the stack at a place in a routine, from the text alone.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "isa/program.h"
#include "isa/registers.h"
#include "isa/syscalls.h"

namespace marsc::runtime::flow {

// What a register held when the routine was entered, plus a number. With $zero, that is a constant.
struct Value {
  static constexpr uint8_t unknown = 0xff;

  uint8_t base = unknown;
  uint32_t offset = 0;

  bool is_known() const { return base != unknown; }
  bool is_constant() const { return base == isa::reg::zero; }
  Value plus(uint32_t amount) const { return is_known() ? Value{base, offset + amount} : Value(); }
  bool operator==(const Value&) const = default;
};

inline constexpr Value return_address = {isa::reg::ra};

struct SavedWord {
  Value address;
  Value value;
  const isa::Statement* store;
};

// $sp differs by `amount` from what might be expected at `statement`, unless that is null.
struct Imbalance {
  const isa::Statement* statement = nullptr;
  int32_t amount = 0;
};

struct State {
  // At a routine's entry.
  State();

  // Does what the instruction does to registers and memory. A call leaves `link` in its register.
  void run(const isa::Statement& statement, uint32_t link = 0);
  // Goes on after `call`, given the state in which its routine returns.
  void return_from(const isa::Statement& call, const State& callee);
  // Keeps what also holds on another path to `place`, and tells whether anything was lost.
  bool merge(const State& other, const isa::Statement& place, bool closes_loop);

  Value address_of(const isa::Instruction& access) const {
    return registers[access.s].plus(access.immediate);
  }
  // Of a syscall here: its service, or null if that is not known, and what it may write.
  const isa::Syscall* service() const;
  uint64_t written_by_syscall() const;
  const SavedWord* word_at(Value address) const;
  const SavedWord* word_holding(Value value) const;

  std::array<Value, 32> registers;
  // A store through an unknown pointer, or by a callee, is taken to leave these alone.
  std::vector<SavedWord> saved;

  Imbalance unbalanced_call;  // the latest call that moved $sp
  Imbalance uneven_paths;     // where $sp became unknown, because paths that disagree met
  bool is_uneven_loop = false;
};

}  // namespace marsc::runtime::flow
