// What the inline code of <marsc/runtime.h> asks of the runtime library.
#pragma once

#include <marsc/word.h>

namespace marsc::emitted {

using Steps = unsigned long long;
using Routine = void (*)();

// Where control can come into the C++ from the interpreter or through a register.
struct Entry {
  unsigned pc;
  Routine routine;
};

// The last thing in an emitted file. Later releases may only add fields, with defaults.
struct Program {
  int format;
  const Entry* entries;  // sorted
  unsigned entry_count;
  unsigned slack;     // the most instructions that run between two looks at the deadline
  bool omits_at;      // $at is assigned only where the same routine goes on to read it
  const char* image;  // the assembled program, for the interpreter and for error messages
};

namespace library {

// The runtime's own copy of the machine lies this many bytes before guest address 0.
inline constexpr int registers_distance = 1024;
inline constexpr int deadline_distance = 664;
inline constexpr int stack_limit_distance = 656;
inline constexpr int last_jump_distance = 600;

// Places among the words of those registers. The general ones come first.
inline constexpr int first_float = 32, first_special = 64;

// Runs from `pc` until it calls `leave`.
using Enter = void (*)(unsigned char* memory, Steps steps, unsigned pc);

int run(int argc, char** argv, const Program& program, bool precise, Enter enter);

// Has the runtime go on at `pc`, with the registers that it holds. `jumped` tells that the program
// itself computed that address.
[[noreturn]] void leave(Steps steps, unsigned pc, bool jumped);

// As in marsc::abi::Services.
[[gnu::cold]] void before_load(Steps steps, unsigned pc, unsigned address, unsigned size);
[[gnu::cold]] void before_store(Steps steps, unsigned pc, unsigned address, unsigned size,
                                unsigned value);
[[noreturn, gnu::cold]] void overflow(Steps steps, unsigned pc);
unsigned magnitude(unsigned address, Bits64 count);
void run_syscall(Steps steps, unsigned pc);
[[gnu::cold]] bool must_leave(Steps steps);

}  // namespace library
}  // namespace marsc::emitted
