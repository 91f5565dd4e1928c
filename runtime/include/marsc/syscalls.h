// MARS's services as C++ that marsc emits calls them, as in `v0 = sys.read_int()`.
//
// Part of <marsc/runtime.h>.
#pragma once

#include <marsc/machine.h>

namespace marsc::emitted {
namespace {

enum class Service : unsigned {
#define SYSCALL(number, name, ...) name = (number),
#include <marsc/syscalls.def>
};

// Such a service can be abandoned, and left for the interpreter to start again.
constexpr bool may_wait(Service service) {
  enum Pace { AtOnce, MayWait };
#define SYSCALL(number, name, reads, writes, pace) \
  if (service == Service::name) return (pace) == MayWait;
#include <marsc/syscalls.def>
  return false;
}

// The arguments are the registers that a service reads. It returns its floating-point result, or
// its only result; any others come back through references. It leaves its number in $v0.
struct Syscalls {
  Steps steps;  // completed before this one
  unsigned pc;
  Word& number;

  void print_int(Word value) { serve(Service::print_int, value); }
  void print_float(float value) { serve_with(value, Service::print_float); }
  void print_double(double value) { serve_with(value, Service::print_double); }
  void print_string(Word text) { serve(Service::print_string, text); }
  Word read_int() { return serve(Service::read_int).v0(); }
  float read_float() { return serve(Service::read_float).f0(); }
  double read_double() { return serve(Service::read_double).d0(); }
  void read_string(Word buffer, Word size) { serve(Service::read_string, buffer, size); }
  Word sbrk(Word size) { return serve(Service::sbrk, size).v0(); }
  [[noreturn]] void exit() { serve(Service::exit).never(); }
  void print_char(Word character) { serve(Service::print_char, character); }
  Word read_char() { return serve(Service::read_char).v0(); }
  Word open_file(Word name, Word flags) { return serve(Service::open_file, name, flags).v0(); }
  Word read_file(Word file, Word buffer, Word size) {
    return serve(Service::read_file, file, buffer, size).v0();
  }
  Word write_file(Word file, Word buffer, Word size) {
    return serve(Service::write_file, file, buffer, size).v0();
  }
  void close_file(Word file) { serve(Service::close_file, file); }
  [[noreturn]] void exit_with(Word value) { serve(Service::exit_with, value).never(); }
  void time(Word& low, Word& high) { low = serve(Service::time).a1_to(high).a0(); }
  void play_note(Word pitch, Word ms, Word sound, Word level) {
    serve(Service::play_note, pitch, ms, sound, level);
  }
  void sleep(Word ms) { serve(Service::sleep, ms); }
  void play_note_and_wait(Word pitch, Word ms, Word sound, Word level) {
    serve(Service::play_note_and_wait, pitch, ms, sound, level);
  }
  void print_hex(Word value) { serve(Service::print_hex, value); }
  void print_binary(Word value) { serve(Service::print_binary, value); }
  void print_unsigned(Word value) { serve(Service::print_unsigned, value); }
  void seed_random(Word stream, Word seed) { serve(Service::seed_random, stream, seed); }
  Word random_int(Word stream) { return serve(Service::random_int, stream).a0(); }
  Word random_below(Word stream, Word bound) {
    return serve(Service::random_below, stream, bound).a0();
  }
  float random_float(Word stream) { return serve(Service::random_float, stream).f0(); }
  double random_double(Word stream) { return serve(Service::random_double, stream).d0(); }
  Word confirm_dialog(Word text) { return serve(Service::confirm_dialog, text).a0(); }
  void int_dialog(Word text, Word& value, Word& how) {
    value = serve(Service::int_dialog, text).a1_to(how).a0();
  }
  float float_dialog(Word text, Word& how) {
    return serve(Service::float_dialog, text).a1_to(how).f0();
  }
  double double_dialog(Word text, Word& how) {
    return serve(Service::double_dialog, text).a1_to(how).d0();
  }
  Word string_dialog(Word text, Word buffer, Word size) {
    return serve(Service::string_dialog, text, buffer, size).a1();
  }
  void message_dialog(Word text, Word kind) { serve(Service::message_dialog, text, kind); }
  void int_message_dialog(Word text, Word value) {
    serve(Service::int_message_dialog, text, value);
  }
  void float_message_dialog(Word text, float value) {
    serve_with(value, Service::float_message_dialog, text);
  }
  void double_message_dialog(Word text, double value) {
    serve_with(value, Service::double_message_dialog, text);
  }
  void string_message_dialog(Word text, Word more) {
    serve(Service::string_message_dialog, text, more);
  }

 private:
  struct Results {
    static Word v0() { return read_at<Word>(slot(2)); }
    static Word a0() { return read_at<Word>(slot(4)); }
    static Word a1() { return read_at<Word>(slot(5)); }
    static float f0() { return read_at<float>(slot(library::first_float)); }
    static double d0() { return read_at<double>(slot(library::first_float)); }
    static Results a1_to(Word& target) { return target = a1(), Results(); }
    [[noreturn]] static void never() { __builtin_trap(); }
  };

  template <typename... Words>
  [[gnu::always_inline]] Results serve(Service service, Words... arguments) {
    number = static_cast<unsigned>(service);
    // A handler or the interpreter may take over. Otherwise only a message needs any registers.
    if (settings.precise || may_wait(service)) {
      copy_registers<Copy::ToRuntime>();
    } else {
      copy_run<Copy::ToRuntime>(29, sp, fp, ra);
    }
    write_at(slot(2), number);
    [[maybe_unused]] int index = 4;
    (write_at(slot(index++), arguments), ...);
    library::run_syscall(steps + 1, pc);
    return {};
  }

  template <typename... Words>
  [[gnu::always_inline]] void serve_with(auto real, Service service, Words... arguments) {
    write_at(slot(library::first_float + 12), real);
    serve(service, arguments...);
  }
};

}  // namespace
}  // namespace marsc::emitted
