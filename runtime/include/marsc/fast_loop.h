// What the unchecked copies of loops, at the end of an emitted file, work with.
//
// Part of <marsc/runtime.h>.
#pragma once

#include <marsc/machine.h>

namespace marsc::emitted {
namespace {

struct FastLoop {
  unsigned char* base;  // a copy of `memory` that no store can be thought to change
  Steps steps;          // completed before the loop

  // The caller has made sure that the address is ordinary memory.
  template <typename T>
  Word load(Bits64 address) const {
    return read_at<T>(base + address);
  }
  template <typename T>
  void store(Bits64 address, Word value) const {
    write_at(base + address, static_cast<T>(value.bits));
  }
  static Word magnitude(Word address, Bits64 count) {
    return library::magnitude(address.bits, count);
  }

  bool steps_fit(Bits64 count) const { return !is_due(steps + count); }
  static bool is_plain(Word address, unsigned size) {
    return settings.data.holds(address, size) || settings.stack.holds(address, size);
  }
  static bool less(Bits64 a, Bits64 b) {
    return static_cast<long long>(a) < static_cast<long long>(b);
  }
  static bool sum_overflows(Word a, Word b) {
    int sum = 0;
    return __builtin_add_overflow(a.value(), b.value(), &sum);
  }
  static bool difference_overflows(Word a, Word b) {
    int difference = 0;
    return __builtin_sub_overflow(a.value(), b.value(), &difference);
  }
};

// `loop` updates the registers, and gives the steps that it ran.
template <typename AnyCounter, typename... Words>
[[gnu::always_inline]] inline void run_fast(AnyCounter& counter, const Site& site,
                                            Steps (*loop)(FastLoop, Word*), Words&... registers) {
  Word copies[] = {registers...};
  counter.steps += loop({memory, counter.steps + site.steps}, copies);
  const Word* next = copies;
  ((registers = *next++), ...);
}

}  // namespace
}  // namespace marsc::emitted
