// What a debugger waits for. Compiled code leaves before any instruction that may touch one of
// these, so that the interpreter runs it under an observer. Elsewhere it runs at full speed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "isa/program.h"
#include "isa/register_use.h"
#include "isa/syscalls.h"

namespace marsc::isa {

inline bool fills_buffer(const Syscall& service) {
  return service.name == "read_string" || service.name == "read_file" ||
         service.name == "string_dialog";
}

struct Tripwires {
  struct Bytes {
    uint32_t first;
    uint32_t last;

    bool operator==(const Bytes&) const = default;
  };

  std::vector<uint32_t> instructions = {};  // by address
  RegisterSet registers = {};               // when written
  std::vector<Bytes> bytes = {};            // likewise

  // Whatever its operands hold. Stores and syscalls depend on more than the instruction.
  bool catches(const Statement& statement) const {
    return std::ranges::count(instructions, statement.address) != 0 ||
           (writes(statement.instruction) & registers).any();
  }
  // Null stands for any service.
  bool catches(const Syscall* service) const {
    if (service == nullptr) return registers.any() || !bytes.empty();
    return (RegisterSet(service->writes) & registers).any() ||
           (fills_buffer(*service) && !bytes.empty());
  }

  bool operator==(const Tripwires&) const = default;
};

}  // namespace marsc::isa
