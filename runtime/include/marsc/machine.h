// The registers and memory of C++ that marsc emits, and how they pass to and from the interpreter.
//
// Part of <marsc/runtime.h>.
#pragma once

#include <marsc/library.h>

namespace marsc::emitted {

// Where an access is expected to go. `Proved` needs no check.
enum Expected : unsigned { Data, Stack, Proved };

// An instruction that a helper stands for.
struct Site {
  unsigned pc = 0;
  int steps = 0;  // completed before it, beyond those that the counter holds
  // For an access, an Expected; for a return, whether to test the deadline; for a table of stores,
  // the index of the first one's site.
  unsigned detail = 0;
};

struct Segment {
  unsigned first;
  unsigned last;

  // One comparison tests both range and alignment. `size` is a power of two.
  constexpr bool holds(Word address, unsigned size) const {
    const unsigned offset = address.bits - first;
    const unsigned shift = __builtin_ctz(size);
    return (offset >> shift | offset << -shift % 32) <= (last - first) >> shift;
  }
};

struct Settings {
  Segment data;
  Segment stack;
  bool precise;      // the program has a handler, so the interpreter runs whatever would fault
  unsigned doubles;  // bit n: $fn and the next live in the variable dn
};

// The emitted file defines these at its end, and compilers fold them into its code.
extern const Site sites[];
extern const Settings settings;
extern const Program description;

// With internal linkage, compilers know that no store to guest memory changes a register.
namespace {

Word at, v0, v1, a0, a1, a2, a3, t0, t1, t2, t3, t4, t5, t6, t7;
Word s0, s1, s2, s3, s4, s5, s6, s7, t8, t9, k0, k1, gp, sp, fp, ra;
Word hi, lo, flag0, flag1, flag2, flag3, flag4, flag5, flag6, flag7;
Word bad_address, status, cause, epc;
float f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15;
float f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29, f30, f31;
double d0, d2, d4, d6, d8, d10, d12, d14, d16, d18, d20, d22, d24, d26, d28, d30;
[[maybe_unused]] Word scratch, delayed_branch;  // within one instruction, and across a delay slot

unsigned char* memory;

// Counts steps for a routine that works on the registers above.
struct Counter {
  Steps steps;

  void publish() {}
  void refresh() {}
};
Counter marsc_counter;

template <typename T>
inline T read_at(const unsigned char* place) {
  T value;
  __builtin_memcpy(&value, place, sizeof value);
  return value;
}

template <typename T>
inline void write_at(unsigned char* place, T value) {
  __builtin_memcpy(place, &value, sizeof value);
}

inline unsigned char* slot(int index) { return memory - library::registers_distance + 4 * index; }

// The runtime or a signal handler may lower the deadline at any time.
inline bool is_due(Steps steps) {
  return steps >= *reinterpret_cast<volatile Steps*>(memory - library::deadline_distance);
}

[[gnu::always_inline]] inline bool is_stack_full() {
  return reinterpret_cast<Bits64>(__builtin_frame_address(0)) <=
         read_at<Bits64>(memory - library::stack_limit_distance);
}

enum class Copy : bool { FromRuntime, ToRuntime };

template <Copy direction, typename T, typename... Rest>
[[gnu::always_inline]] inline void copy_run(int index, T& first, Rest&... rest) {
  if constexpr (direction == Copy::ToRuntime) {
    write_at(slot(index), first);
  } else {
    first = read_at<T>(slot(index));
  }
  if constexpr (sizeof...(rest) != 0) copy_run<direction>(index + 1, rest...);
}

template <Copy direction, typename... Rest>
[[gnu::always_inline]] inline void copy_pairs(int number, double& both, float& low, float& high,
                                              Rest&... rest) {
  if ((settings.doubles >> number & 1) != 0) {
    copy_run<direction>(library::first_float + number, both);
  } else {
    copy_run<direction>(library::first_float + number, low, high);
  }
  if constexpr (sizeof...(rest) != 0) copy_pairs<direction>(number + 2, rest...);
}

template <Copy direction>
[[gnu::noinline]] void copy_registers() {
  constexpr int cop0 = library::first_special + 10;
  copy_run<direction>(1, at, v0, v1, a0, a1, a2, a3, t0, t1, t2, t3, t4, t5, t6, t7);
  copy_run<direction>(16, s0, s1, s2, s3, s4, s5, s6, s7, t8, t9, k0, k1, gp, sp, fp, ra);
  copy_pairs<direction>(0, d0, f0, f1, d2, f2, f3, d4, f4, f5, d6, f6, f7, d8, f8, f9, d10, f10,
                        f11, d12, f12, f13, d14, f14, f15, d16, f16, f17, d18, f18, f19, d20, f20,
                        f21, d22, f22, f23, d24, f24, f25, d26, f26, f27, d28, f28, f29, d30, f30,
                        f31);
  copy_run<direction>(library::first_special, hi, lo, flag0, flag1, flag2, flag3, flag4, flag5,
                      flag6, flag7);
  copy_run<direction>(cop0 + 8, bad_address);
  copy_run<direction>(cop0 + 12, status, cause, epc);
}

[[noreturn, gnu::cold, gnu::noinline]] inline void hand_over(Steps steps, unsigned pc,
                                                             bool jumped = false) {
  copy_registers<Copy::ToRuntime>();
  library::leave(steps, pc, jumped);
}

// A Counter for a routine that works on local copies of some registers, which compilers keep in the
// host's. `copy` moves them all one way or the other.
template <typename CopyAll>
struct LocalCounter {
  Steps steps;
  CopyAll copy;

  [[gnu::always_inline]] void publish() {
    marsc_counter.steps = steps;
    copy(Copy::ToRuntime);
  }
  [[gnu::always_inline]] void refresh() {
    steps = marsc_counter.steps;
    copy(Copy::FromRuntime);
  }
};

// Takes the registers, and then their local copies.
template <typename... Words>
[[gnu::always_inline]] inline auto localize(Words&... shared) {
  return [&](Words&... local) __attribute__((always_inline)) {
    const auto copy = [&](Copy direction) __attribute__((always_inline)) {
      ((direction == Copy::ToRuntime ? shared = local : local = shared), ...);
    };
    copy(Copy::FromRuntime);
    return LocalCounter<decltype(copy)>{marsc_counter.steps, copy};
  };
}

}  // namespace
}  // namespace marsc::emitted
