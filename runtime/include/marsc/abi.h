// The contract between compiled code and the runtime.
//
// Both work on one Context, and either can take over from the other at an instruction boundary.
// The runtime enters compiled code at one of its entries; compiled code leaves by returning the
// address of the next instruction, with every register that can still be read stored in the
// Context.
//
// Compiled code comes in two modes. Fast code keeps what can still be read, and stores that before
// any syscall but an exit, so the runtime may stop there and go on later with either engine. Where
// the run ends in a fault or at a limit, memory and `isa::registers_shown` are exact. Precise code
// (for a program with an exception handler, or when final registers are wanted) keeps all registers
// exact. It stores them before a syscall or `before_load`, and leaves before any other instruction
// that would fault or touch a device, so that the interpreter runs that one.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace marsc::abi {

struct Registers {
  std::array<uint32_t, 32> general;
  std::array<uint32_t, 32> floating;  // a double has its low word in the even register
  uint32_t hi;
  uint32_t lo;
  std::array<uint32_t, 8> flags;  // each 0 or 1
  std::array<uint32_t, 16> cop0;  // by number

  bool operator==(const Registers&) const = default;
};

struct Context;

// In each of these `pc` is the instruction at work, and `steps` includes it. A service that ends
// the run, or wants the interpreter to go on, does not return: it unwinds to the dispatcher by
// longjmp.
struct Services {
  // Called before a load or store that failed its inline check. Raises the address error, or does
  // what the device does on that access and returns, whereupon the caller makes the access itself.
  void (*before_load)(Context*, uint64_t steps, uint32_t pc, uint32_t address, uint32_t size);
  void (*before_store)(Context*, uint64_t steps, uint32_t pc, uint32_t address, uint32_t size,
                       uint32_t value);
  // Raises an arithmetic overflow. Never returns.
  void (*overflow)(Context*, uint64_t steps, uint32_t pc);
  // Runs the service named by $v0.
  void (*syscall)(Context*, uint64_t steps, uint32_t pc);
  // Called between instructions, once `steps` (those completed) has reached the deadline. Either
  // moves the deadline on and returns 0, or returns 1 to make compiled code leave.
  uint32_t (*poll)(Context*, uint64_t steps);
  // A number that is at least the magnitude of each of those signed words, and below twice the
  // greatest. It lives in the runtime so that it can use the vector width of the machine at hand.
  uint32_t (*magnitude)(Context*, uint32_t address, uint64_t count);
};

struct Context {
  Registers registers;
  // Any thread or signal handler may lower this to get the runtime's attention.
  std::atomic<uint64_t> deadline;
  // Compiled code leaves rather than call deeper once the host's stack has grown down to here.
  uintptr_t stack_limit;
  Services services;
  // When control has reached an address with no instruction: the jump or branch that sent it there.
  uint32_t last_jump;
  void* dispatcher;  // the runtime's own, which the services work for
};

// Guest address A lies `memory_offset + A` bytes after the Context, so one pointer reaches both.
inline constexpr size_t memory_offset = 1024;
static_assert(sizeof(Context) <= memory_offset);

struct Exit {
  uint64_t steps;  // instructions completed
  uint32_t pc;     // the next one, which may be at an invalid address
};

struct CompiledCode {
  // May return at once, having run nothing; the interpreter must then run at least one instruction.
  Exit (*enter)(Context*, uint64_t steps, uint32_t pc) = nullptr;
  std::span<const uint32_t> entries;  // sorted
  // The most instructions that run between two tests of the deadline. To stop at step N exactly,
  // have the code leave at N - slack and interpret the rest.
  uint32_t slack = 0;
  bool precise = false;
};

}  // namespace marsc::abi
