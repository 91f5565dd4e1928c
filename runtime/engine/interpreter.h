// The reference interpreter: what each instruction means, said plainly. It shares no semantic code
// with the compiler, so that comparing the two can find a mistake in either.
#pragma once

#include <cstdint>

#include "isa/instruction.h"
#include "runtime/devices/devices.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/machine/machine.h"
#include "runtime/syscalls/syscalls.h"

namespace marsc::runtime {

class Interpreter {
 public:
  Interpreter(Machine& machine, Supervisor& supervisor, Devices& devices, Syscalls& syscalls);

  // Runs one instruction, and then more until the Context's deadline or, if `to_entry`, an entry of
  // compiled code. Throws a Fault with the machine at the instruction that caused it.
  void run(bool to_entry);

  // Goes on at the exception handler, after a Fault.
  void enter_handler();

  // While a delayed branch is pending, only the interpreter knows where the program goes next.
  bool branch_pending() const { return delay_ != Delay::None; }
  bool ran_off_text() const { return ran_off_text_; }

 private:
  enum class Delay : uint8_t { None, Registered, Triggered };

  template <bool Delayed>
  void run_from(const Slot* slot);
  template <isa::Op Operation, bool Delayed>
  uint32_t execute(const isa::Instruction& i, uint32_t pc, abi::Registers& registers);
  const Slot* fetch(uint32_t pc);

  template <bool Delayed>
  uint32_t jump(uint32_t target, uint32_t pc);
  uint32_t apply_delayed_branch(uint32_t next);

  bool is_plain_memory(uint32_t address, uint32_t size) const;
  template <typename T>
  T load(uint32_t address);
  template <typename T>
  void store(uint32_t address, uint32_t value);
  uint32_t load_with_care(uint32_t address, uint32_t size);
  void store_with_care(uint32_t address, uint32_t size, uint32_t value);
  uint32_t load_part(uint32_t address);
  void store_part(uint32_t address, uint32_t byte);
  uint32_t load_left(uint32_t address, uint32_t value);
  uint32_t load_right(uint32_t address, uint32_t value);
  void store_left(uint32_t address, uint32_t value);
  void store_right(uint32_t address, uint32_t value);
  void load_double(uint32_t address, uint8_t number);
  void store_double(uint32_t address, uint8_t number);

  Machine& machine_;
  Supervisor& supervisor_;
  Devices& devices_;
  Syscalls& syscalls_;
  abi::Registers& registers_;
  isa::AddressRange data_;
  isa::AddressRange stack_;
  std::array<Slot, 2> from_data_;  // an instruction outside the text, and an Empty
  Delay delay_ = Delay::None;
  uint32_t delayed_target_ = 0;
  bool ran_off_text_ = false;
};

}  // namespace marsc::runtime
