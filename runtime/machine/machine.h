// The state of the guest, on which the interpreter and compiled code both work.
#pragma once

#include <marsc/abi.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "isa/program.h"
#include "runtime/machine/fault.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/text.h"

namespace marsc::runtime {

// Bits of the Status register.
inline constexpr uint32_t interrupts_enabled = 1, exception_level = 2;

struct Machine {
  // Ready to run the program's first instruction. Storage is compact unless another is given.
  explicit Machine(const isa::Program& program, std::unique_ptr<Storage> storage = nullptr);

  abi::Registers& registers() const { return memory.context().registers; }
  const isa::MemoryLayout& layout() const { return memory.layout(); }

  bool is_text(uint32_t address) const {
    return layout().text.contains(address) || layout().kernel_text.contains(address);
  }
  bool is_writable_text(uint32_t address) const {
    return settings.self_modifying && layout().text.contains(address);
  }

  void store_arguments(std::span<const std::string> arguments);

  // Throws the address error of an access, if it has one. `cause` tells a load from a store.
  void check_access(uint32_t address, uint32_t size, uint32_t cause) const;

  // Checked accesses of 1, 2 or 4 bytes. They reach the text of a self-modifying program, and
  // disturb no device.
  uint32_t load(uint32_t address, uint32_t size) const;
  void store(uint32_t address, uint32_t size, uint32_t value);

  // Sets coprocessor 0 as MARS does for an exception or interrupt at `pc`.
  void note_exception(uint32_t cause);

  // For looking at a machine afterwards, at aligned addresses. Text is readable.
  // Nothing for an invalid address; an empty text slot is 0.
  std::optional<uint32_t> word_at(uint32_t address) const;
  // Nothing where MARS's dumps stop: at an empty text slot, an unwritten page or an invalid
  // address. Needs storage that tracks writes.
  std::optional<uint32_t> dumped_word(uint32_t address) const;

  isa::Settings settings;
  Memory memory;
  Text text;
  uint32_t pc;
  uint64_t steps = 0;  // instructions begun
};

}  // namespace marsc::runtime
