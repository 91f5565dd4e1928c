// Console input and dialogs. The conformance cases cover the rest of the services.
#include <doctest/doctest.h>

#include "tests/runtime/guest.h"

namespace marsc::test {
namespace {

Ran dialog(const std::string& code, const std::string& input) {
  const std::string data = ".data\nask: .asciiz \"Well?\"\nbuffer: .asciiz \"untouched\"\n.text\n";
  return Guest{data + "la $a0, ask\n" + code, input}.run();
}

}  // namespace

TEST_CASE("a line ends at LF, CR or CRLF, or at the end of input") {
  const Ran ran = Guest{"again: sys 5\n print $v0\n b again", "1\n2\r3\r\n 4 "}.run();
  CHECK(ran.out == "1 2 3 4 ");
  CHECK(ran.fault.kind == runtime::FaultKind::FatalSyscall);
}

TEST_CASE("no handler runs at the end of input") {
  const Ran ran = Guest{"sys 5\n.ktext 0x80000180\n sys 10"}.run();
  CHECK(runtime::trace_line(ran) == "fault 8 00400004 2 c71c0011");
}

TEST_CASE("a confirm dialog asks on standard error") {
  const auto answer = [](const char* input) { return dialog("sys 50\n sys 1", input); };
  CHECK(answer("yes\n").out == "0");
  CHECK(answer("N\n").out == "1");
  CHECK(answer("cancel\n").out == "2");
  CHECK(answer("").out == "2");
  CHECK(answer("y\n").err == "Well? [yes/no/cancel] \n");
}

TEST_CASE("number dialogs give a value and a status") {
  const std::string integer = "sys 51\n print $a0\n print $a1";
  CHECK(dialog(integer, "-12\n").out == "-12 0 ");
  CHECK(dialog(integer, " 12\n").out == "0 -1 ");
  CHECK(dialog(integer, "").out == "0 -2 ");
  CHECK(dialog(integer, "\n").out == "0 -3 ");
  CHECK(dialog("sys 52\n print $a1\n mov.s $f12, $f0\n sys 2", "1.5\n").out == "0 1.5");
  CHECK(dialog("sys 53\n print $a1\n mov.d $f12, $f0\n sys 3", "1e-9\n").out == "0 1.0E-9");
  CHECK(dialog("sys 53\n print $a1\n mov.d $f12, $f0\n sys 3", "x\n").out == "-1 0.0");
}

TEST_CASE("a string dialog fills its buffer as read_string does") {
  const std::string code =
      "la $a1, buffer\n li $a2, 4\n sys 54\n print $a1\n la $a0, buffer\nsys 4";
  CHECK(dialog(code, "ab\n").out == "0 ab\n");
  CHECK(dialog(code, "abc\n").out == "0 abc");
  CHECK(dialog(code, "abcd\n").out == "-4 abc");
  CHECK(dialog(code, "\n").out == "-3 untouched");
  CHECK(dialog(code, "").out == "-2 untouched");
}

TEST_CASE("message dialogs leave standard input and output alone") {
  const Ran ran = dialog(
      "li $a1, 0\n sys 55\n li $a1, -3\n sys 56\n sys 57\n sys 58\n la $a1, buffer\n sys 59\n"
      "sys 5\n print $v0",
      "7\n");
  CHECK(ran.out == "7 ");
  CHECK(ran.err == "Error: Well?\nWell?-3\nWell?0.0\nWell?0.0\nWell?untouched\n");
}

TEST_CASE("a recording's answers come before standard input") {
  Guest guest{"sys 12\n print $v0\n sys 5\n print $v0\n sys 5\n print $v0", "3\n"};
  guest.options.keys = {.answers = {"\n", "2"}};
  CHECK(guest.run().out == "10 2 3 ");
}

TEST_CASE("the seed is the option's, or else the recording's") {
  Guest guest{"li $a0, 2\n sys 41\n print $a0"};
  guest.options.keys = {.seed = 40};
  CHECK(guest.run().out == "-1170105035 ");
  guest.options.seed = -2;
  CHECK(guest.run().out == "-1155484576 ");
}

}  // namespace marsc::test
