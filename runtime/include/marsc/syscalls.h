// MARS's services as C++ that marsc emits calls them, as in `v0 = sys.read_int()`.
//
// Part of <marsc/runtime.h>.
#pragma once

#include <marsc/machine.h>

namespace marsc::emitted {
namespace {

// The arguments are the registers that a service reads. It returns its floating-point result, or
// its only result; any others come back through references. It leaves its number in $v0.
struct Syscalls {
  Steps steps;  // completed before this one
  unsigned pc;
  Word& number;

  void print_int(Word value) { serve(1, value); }
  void print_float(float value) { serve_with(value, 2); }
  void print_double(double value) { serve_with(value, 3); }
  void print_string(Word text) { serve(4, text); }
  Word read_int() { return serve(5).v0(); }
  float read_float() { return serve(6).f0(); }
  double read_double() { return serve(7).d0(); }
  void read_string(Word buffer, Word size) { serve(8, buffer, size); }
  Word sbrk(Word size) { return serve(9, size).v0(); }
  [[noreturn]] void exit() { serve(10).never(); }
  void print_char(Word character) { serve(11, character); }
  Word read_char() { return serve(12).v0(); }
  Word open_file(Word name, Word flags) { return serve(13, name, flags).v0(); }
  Word read_file(Word file, Word buffer, Word size) { return serve(14, file, buffer, size).v0(); }
  Word write_file(Word file, Word buffer, Word size) { return serve(15, file, buffer, size).v0(); }
  void close_file(Word file) { serve(16, file); }
  [[noreturn]] void exit_with(Word value) { serve(17, value).never(); }
  void time(Word& low, Word& high) { low = serve(30).a1_to(high).a0(); }
  void play_note(Word pitch, Word ms, Word sound, Word level) {
    serve(31, pitch, ms, sound, level);
  }
  void sleep(Word ms) { serve(32, ms); }
  void play_note_and_wait(Word pitch, Word ms, Word sound, Word level) {
    serve(33, pitch, ms, sound, level);
  }
  void print_hex(Word value) { serve(34, value); }
  void print_binary(Word value) { serve(35, value); }
  void print_unsigned(Word value) { serve(36, value); }
  void seed_random(Word stream, Word seed) { serve(40, stream, seed); }
  Word random_int(Word stream) { return serve(41, stream).a0(); }
  Word random_below(Word stream, Word bound) { return serve(42, stream, bound).a0(); }
  float random_float(Word stream) { return serve(43, stream).f0(); }
  double random_double(Word stream) { return serve(44, stream).d0(); }
  Word confirm_dialog(Word text) { return serve(50, text).a0(); }
  void int_dialog(Word text, Word& value, Word& how) { value = serve(51, text).a1_to(how).a0(); }
  float float_dialog(Word text, Word& how) { return serve(52, text).a1_to(how).f0(); }
  double double_dialog(Word text, Word& how) { return serve(53, text).a1_to(how).d0(); }
  Word string_dialog(Word text, Word buffer, Word size) {
    return serve(54, text, buffer, size).a1();
  }
  void message_dialog(Word text, Word kind) { serve(55, text, kind); }
  void int_message_dialog(Word text, Word value) { serve(56, text, value); }
  void float_message_dialog(Word text, float value) { serve_with(value, 57, text); }
  void double_message_dialog(Word text, double value) { serve_with(value, 58, text); }
  void string_message_dialog(Word text, Word more) { serve(59, text, more); }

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
  [[gnu::always_inline]] Results serve(unsigned service, Words... arguments) {
    number = service;
    // A handler or the interpreter may take over. Otherwise only a message needs any registers.
    if (settings.precise || (library::waiting_services >> service & 1) != 0) {
      copy_registers<Copy::ToRuntime>();
    } else {
      copy_run<Copy::ToRuntime>(29, sp, fp, ra);
    }
    write_at(slot(2), service);
    [[maybe_unused]] int index = 4;
    (write_at(slot(index++), arguments), ...);
    library::run_syscall(steps + 1, pc);
    return {};
  }

  template <typename... Words>
  [[gnu::always_inline]] void serve_with(auto real, unsigned service, Words... arguments) {
    write_at(slot(library::first_float + 12), real);
    serve(service, arguments...);
  }
};

}  // namespace
}  // namespace marsc::emitted
