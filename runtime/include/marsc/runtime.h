// The header of C++ that `marsc build --emit cpp` writes. One file of a binary may include it.
//
// Users keep emitted files, so what those files name here must keep its meaning in every release:
// the macros at the end, the registers, the functions of word.h and syscalls.h, and the tables.
//
// A helper must know which instruction it stands for, to report a fault or to let the interpreter
// take over. Its macro gives it the next row of the file's `sites`, which keeps addresses out of
// the code. No standard header is included, so that no other macro can collide with a label.
#pragma once

#include <marsc/exactness.h>
#include <marsc/fast_loop.h>
#include <marsc/machine.h>
#include <marsc/syscalls.h>

// A program may use `jal` as a jump, for ever. `go_to` drops the C++ calls when they pile up.
#pragma GCC diagnostic ignored "-Winfinite-recursion"

namespace marsc::emitted {
namespace {

// A site, and the count of steps there.
struct Here {
  Steps counted;
  const Site* site;

  Steps steps() const { return counted + site->steps; }
  unsigned pc() const { return site->pc; }
};

// Memory

inline bool is_plain(Here here, Word address, unsigned size) {
  if (here.site->detail == Proved) return true;
  const bool in_stack = here.site->detail == Stack;
  return __builtin_expect((in_stack ? settings.stack : settings.data).holds(address, size), 1) ||
         __builtin_expect((in_stack ? settings.data : settings.stack).holds(address, size), 1);
}

// A message about a fault shows registers, so the runtime is given them first.
[[gnu::cold, gnu::noinline]] inline void before_load(Here here, Word address, unsigned size) {
  if (settings.precise) hand_over(here.steps(), here.pc());
  copy_registers<Copy::ToRuntime>();
  library::before_load(here.steps() + 1, here.pc(), address.bits, size);
}

[[gnu::cold, gnu::noinline]] inline void before_store(Here here, Word address, unsigned size,
                                                      Word value) {
  if (settings.precise) hand_over(here.steps(), here.pc());
  copy_registers<Copy::ToRuntime>();
  library::before_store(here.steps() + 1, here.pc(), address.bits, size, value.bits);
}

template <typename T, typename AnyCounter>
[[gnu::always_inline]] inline T load(AnyCounter& counter, Here here, Word address) {
  if (!is_plain(here, address, sizeof(T))) {
    counter.publish();
    before_load(here, address, sizeof(T));
  }
  return read_at<T>(memory + address.bits);
}

// `bits` has what is stored in its low `sizeof(T)` bytes.
template <typename T, typename AnyCounter>
[[gnu::always_inline]] inline void store(AnyCounter& counter, Here here, Word address,
                                         Bits64 bits) {
  if (!is_plain(here, address, sizeof(T))) {
    counter.publish();
    before_store(here, address, sizeof(T), low_word(bits));
  }
  write_at(memory + address.bits, static_cast<T>(bits));
}

// For a run of `sw` instructions, one after the other.
[[gnu::noinline]] inline void store_each(Here here, Word base, Word value, const int* offsets,
                                         unsigned count) {
  Site site = *here.site;
  for (unsigned i = 0; i < count; ++i, site.pc += 4, ++site.steps) {
    store<unsigned>(marsc_counter, {here.counted, &site}, base + offsets[i], value.bits);
  }
}

struct TableRow {
  int offset;
  Word value;
};

[[gnu::noinline]] inline void store_rows(Here here, Word base, const TableRow* rows,
                                         unsigned count) {
  const Site* first = &sites[here.site->detail];
  for (unsigned i = 0; i < count; ++i) {
    store<unsigned>(marsc_counter, {here.counted, first + i}, base + rows[i].offset,
                    rows[i].value.bits);
  }
}

// Arithmetic

[[noreturn, gnu::cold, gnu::noinline]] inline void overflow(Here here) {
  if (settings.precise) hand_over(here.steps(), here.pc());
  copy_registers<Copy::ToRuntime>();
  library::overflow(here.steps() + 1, here.pc());
}

template <typename AnyCounter>
[[gnu::always_inline]] inline Word checked_sum(AnyCounter& counter, Here here, Word a, Word b) {
  int sum = 0;
  if (!__builtin_add_overflow(a.value(), b.value(), &sum)) return sum;
  counter.publish();
  overflow(here);
}

template <typename AnyCounter>
[[gnu::always_inline]] inline Word checked_difference(AnyCounter& counter, Here here, Word a,
                                                      Word b) {
  int difference = 0;
  if (!__builtin_sub_overflow(a.value(), b.value(), &difference)) return difference;
  counter.publish();
  overflow(here);
}

// Leaves the whole product in `hi` and `lo`.
inline Word multiply(Word a, Word b) {
  hi = high_word(sign_extend(a) * sign_extend(b));
  return lo = a * b;
}

// Leaves the quotient in `lo` and the remainder in `hi`, unless `b` is 0.
inline void divide(Word a, Word b) {
  if (b == 0) return;
  lo = a / b;
  hi = a % b;
}

// Control

unsigned returned_to;
unsigned resuming_at;  // the address that the routine being entered was looked up by

template <typename AnyCounter>
[[noreturn, gnu::always_inline]] inline void leave_at(AnyCounter& counter, const Site& site) {
  counter.publish();
  hand_over(counter.steps + site.steps, site.pc);
}

template <typename AnyCounter>
[[gnu::always_inline]] inline void count_and_poll(AnyCounter& counter, const Site& site,
                                                  int steps = 0) {
  counter.steps += steps;
  const Steps now = counter.steps + site.steps;
  if (__builtin_expect(is_due(now), 0) && library::must_leave(now)) leave_at(counter, site);
}

// Between routines the counter is exact, and no register has a local copy.
template <typename AnyCounter>
[[gnu::always_inline]] inline void settle(AnyCounter& counter, const Site& site) {
  counter.steps += site.steps;
  counter.publish();
}

[[gnu::cold, gnu::noinline]] inline void pause(unsigned pc, bool jumped) {
  if (is_stack_full() || library::must_leave(marsc_counter.steps)) {
    hand_over(marsc_counter.steps, pc, jumped);
  }
}

inline Routine routine_at(unsigned pc) {
  const Entry* entry = description.entries;
  for (unsigned count = description.entry_count; count > 1; count -= count / 2) {
    if (entry[count / 2].pc <= pc) entry += count / 2;
  }
  if (entry->pc != pc || entry->routine == nullptr) hand_over(marsc_counter.steps, pc, true);
  resuming_at = pc;
  return entry->routine;
}

[[gnu::always_inline]] inline void go_to(Routine routine, unsigned pc) {
  if (__builtin_expect(is_due(marsc_counter.steps) || is_stack_full(), 0)) pause(pc, false);
  routine();
}

inline void note_jump(unsigned pc) { write_at(memory - library::last_jump_distance, pc); }

// With no routine to name, the site is that of the jump itself.
inline void go_to(Word address, unsigned pc) {
  note_jump(pc);
  go_to(routine_at(address.bits), address.bits);
}

template <typename AnyCounter>
[[gnu::always_inline]] inline void jump_from(AnyCounter& counter, const Site& site, auto target) {
  settle(counter, site);
  go_to(target, site.pc);
}

// `site[0]` is the target, and `site[1]` where it should return to. If it goes anywhere else, all
// the C++ calls are dropped and the runtime goes on from there.
template <typename AnyCounter>
[[gnu::always_inline]] inline void call_from(AnyCounter& counter, const Site* site, auto target) {
  jump_from(counter, site[0], target);
  if (returned_to != site[1].pc) hand_over(marsc_counter.steps, returned_to, true);
  counter.refresh();
  counter.steps -= site[1].steps;
}

template <typename AnyCounter>
[[gnu::always_inline]] inline void link_and_call(AnyCounter& counter, const Site* site, Word& link,
                                                 auto target) {
  link = site[1].pc;
  call_from(counter, site, target);
}

template <typename AnyCounter>
[[gnu::always_inline]] inline void return_from(AnyCounter& counter, const Site& site,
                                               Word address) {
  settle(counter, site);
  note_jump(site.pc);
  if (site.detail != 0 && __builtin_expect(is_due(marsc_counter.steps), 0)) {
    pause(address.bits, true);
  }
  returned_to = address.bits;
}

template <typename AnyCounter>
[[gnu::always_inline]] inline bool resumes(AnyCounter& counter, const Site& site) {
  if (__builtin_expect(resuming_at != site.pc, 1)) return false;
  resuming_at = ~0U;
  counter.steps -= site.steps;
  return true;
}

template <typename AnyCounter>
[[gnu::always_inline]] inline void any_syscall(AnyCounter& counter, const Site& site) {
  counter.publish();
  copy_registers<Copy::ToRuntime>();
  library::run_syscall(counter.steps + site.steps + 1, site.pc);
  copy_registers<Copy::FromRuntime>();
  counter.refresh();
}

inline Syscalls services_at(Here here, Word& number) { return {here.steps(), here.pc(), number}; }

// Whether the `size` bytes at `address` are aligned, and in the data or the stack.
inline bool is_ordinary(Word address, unsigned size) {
  const auto all_in = [=](Segment segment) {
    return segment.holds(address, size) && segment.holds(address + (size - 1), 1);
  };
  return all_in(settings.data) || all_in(settings.stack);
}

// The whole of `main`.
inline int run(int argc, char** argv) {
  const auto enter = [](unsigned char* guest_memory, Steps steps, unsigned pc) {
    memory = guest_memory;
    marsc_counter.steps = steps;
    copy_registers<Copy::FromRuntime>();
    routine_at(pc)();
    hand_over(marsc_counter.steps, returned_to, true);
  };
  return library::run(argc, argv, description, settings.precise, enter);
}

}  // namespace
}  // namespace marsc::emitted

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MARSC_ ::marsc::emitted::
#define MARSC_SITE MARSC_ sites[__COUNTER__]
#define MARSC_TWO_SITES (&MARSC_SITE + 0 * __COUNTER__)
#define MARSC_HERE (MARSC_ Here{marsc_counter.steps, &MARSC_SITE})
#define MARSC_STORE(type, address, word) \
  MARSC_ store<type>(marsc_counter, MARSC_HERE, address, MARSC_ zero_extend(word))

// Accesses that fault, or reach a device, as MARS's do.
#define load_word(address) MARSC_ load<MARSC_ Word>(marsc_counter, MARSC_HERE, address)
#define load_half(address) MARSC_ load<short>(marsc_counter, MARSC_HERE, address)
#define load_unsigned_half(address) MARSC_ load<unsigned short>(marsc_counter, MARSC_HERE, address)
#define load_byte(address) MARSC_ load<signed char>(marsc_counter, MARSC_HERE, address)
#define load_unsigned_byte(address) MARSC_ load<unsigned char>(marsc_counter, MARSC_HERE, address)
#define load_float(address) MARSC_ load<float>(marsc_counter, MARSC_HERE, address)
#define load_double(address) MARSC_ load<double>(marsc_counter, MARSC_HERE, address)
#define store_word(address, value) MARSC_STORE(unsigned, address, value)
#define store_half(address, value) MARSC_STORE(unsigned short, address, value)
#define store_byte(address, value) MARSC_STORE(unsigned char, address, value)
#define store_float(address, value) MARSC_STORE(unsigned, address, MARSC_ bits_of(value))
#define store_double(address, value) \
  MARSC_ store<MARSC_ Bits64>(marsc_counter, MARSC_HERE, address, MARSC_ bits_of(value))
// Stores `value` at each of a list of offsets from `base`.
#define store_words(base, value, ...)                                                    \
  do {                                                                                   \
    static const int marsc_offsets[] = __VA_ARGS__;                                      \
    marsc_counter.publish();                                                             \
    MARSC_ store_each(MARSC_HERE, base, value, marsc_offsets, sizeof marsc_offsets / 4); \
  } while (false)
// Makes each store in a list of {offset from `base`, value}.
#define store_table(base, ...)                                                                 \
  do {                                                                                         \
    static const MARSC_ TableRow marsc_rows[] = __VA_ARGS__;                                   \
    marsc_counter.publish();                                                                   \
    MARSC_ store_rows(MARSC_HERE, base, marsc_rows, sizeof marsc_rows / sizeof marsc_rows[0]); \
  } while (false)

// Arithmetic that faults on overflow.
#define add(a, b) MARSC_ checked_sum(marsc_counter, MARSC_HERE, a, b)
#define subtract(a, b) MARSC_ checked_difference(marsc_counter, MARSC_HERE, a, b)

// A known service, and whichever one $v0 names.
#define sys (marsc_counter.publish(), MARSC_ services_at(MARSC_HERE, v0))
#define syscall() MARSC_ any_syscall(marsc_counter, MARSC_SITE)

// The target is a routine or an address. `call` sets $ra.
#define call(target) MARSC_ link_and_call(marsc_counter, MARSC_TWO_SITES, ra, target)
#define call_without_link(target) MARSC_ call_from(marsc_counter, MARSC_TWO_SITES, target)
#define jump(target) MARSC_ jump_from(marsc_counter, MARSC_SITE, target)
#define to(address) MARSC_ return_from(marsc_counter, MARSC_SITE, address)
// The interpreter runs the instruction, and comes back to the C++ at the next entry.
#define interpret() MARSC_ leave_at(marsc_counter, MARSC_SITE)
#define resume_at(label) \
  if (MARSC_ resumes(marsc_counter, MARSC_SITE)) goto label

// These count instructions. `poll` also lets the runtime draw, or end the run.
#define step(count) (marsc_counter.steps += count)
#define after(count, condition) (step(count), condition)
#define poll(...) MARSC_ count_and_poll(marsc_counter, MARSC_SITE __VA_OPT__(, ) __VA_ARGS__)

// Changes only speed: the routine works on local copies of these registers.
#define keep_local(...)                                 \
  const auto marsc_bind = MARSC_ localize(__VA_ARGS__); \
  MARSC_ Word __VA_ARGS__;                              \
  auto marsc_counter = marsc_bind(__VA_ARGS__)

// Changes only speed: runs all but the end of the loop that follows, by its copy without checks.
#define fast_forward(name, ...)                                            \
  do {                                                                     \
    MARSC_FAST_LOOP(name);                                                 \
    MARSC_ run_fast(marsc_counter, MARSC_SITE, marsc_##name, __VA_ARGS__); \
  } while (false)
#define MARSC_FAST_LOOP(name) \
  MARSC_ Steps marsc_##name(MARSC_ FastLoop marsc_fast, MARSC_ Word* __restrict marsc_registers)

#define MARSC_CHECK_SITES(count) \
  static_assert(__COUNTER__ == (count), "each use of a helper must have its row in `sites`")
// NOLINTEND(bugprone-macro-parentheses)
