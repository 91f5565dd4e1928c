// The instruction table, display settings and program images.
#include <doctest/doctest.h>

#include <ostream>  // for a RegisterSet in a failed check

#include "isa/program_image.h"
#include "isa/register_use.h"
#include "isa/syscalls.h"

using namespace marsc::isa;

TEST_CASE("every form decodes to what was encoded") {
  CHECK(all_forms().size() == 155);
  constexpr uint32_t address = 0x00400100;
  for (const Form& form : all_forms()) {
    Instruction instruction{.op = form.op};
    int32_t next = 2;
    for (Operand operand : form.operands()) {
      const bool is_target = operand == Operand::BranchTarget || operand == Operand::JumpTarget;
      set_operand(instruction, operand, is_target ? 0x00400020 : next++);
    }
    CAPTURE(disassemble(instruction));
    CHECK(decode(encode(instruction, address), address) == instruction);
  }
}

TEST_CASE("words disassemble with register names and absolute targets") {
  const auto text = [](uint32_t word) { return disassemble(decode(word, 0x00400010).value()); };
  CHECK(text(0x8fa8fffc) == "lw $t0, -4($sp)");
  CHECK(text(0x1509fffb) == "bne $t0, $t1, 0x00400000");
  CHECK(text(0x46241000) == "add.d $f0, $f2, $f4");
  CHECK(text(0) == "nop");
  CHECK_FALSE(decode(0xffffffff, 0));
}

TEST_CASE("a display's spelling is read back, and impossible ones are refused") {
  const Display display{4, 2, 512, 128, 0x10040000};
  CHECK(to_string(display) == "4x2:512x128@0x10040000");
  CHECK(parse_display(to_string(display)) == display);
  for (const char* bad :
       {"", "8x8", "0x8:256x256@0", "8x8:4x4@0", "8x8:256x256@0x2", "1x1:1x1@4 "}) {
    CHECK_FALSE(parse_display(bad));
  }
}

TEST_CASE("only the two exit services exit") {
  for (const Syscall& syscall : all_syscalls()) {
    CHECK(syscall.exits() == (syscall.number == 10 || syscall.number == 17));
  }
  CHECK(find_syscall(18) == nullptr);
}

TEST_CASE("a program survives its images, and a damaged one is refused") {
  Program program;
  program.settings.layout = Layout::CompactTextAtZero;
  program.text.push_back({{Op::Addi, 0, 1, 2, -3}, 8, 0, {0, 2}, {}});
  program.data.push_back({0x2000, {1, 2, 3}});
  program.symbols.push_back({"main", 8, {0, 2}, true, false, true});
  program.files.push_back({"a.asm", "\nmain: addi $2, $1, -3"});
  const std::string image = to_image(program);

  const Program copy = from_image(image);
  CHECK(copy.layout().data_base == 0x2000);
  CHECK(copy.statement_at(8)->instruction == program.text[0].instruction);
  CHECK(copy.data[0].bytes == program.data[0].bytes);
  CHECK(copy.line_text(copy.symbol_at_or_before(12)->source) == "main: addi $2, $1, -3");
  CHECK_THROWS(from_image(image.substr(0, image.size() - 1)));

  const std::string text = to_portable_image(program);
  CHECK(to_image(from_portable_image(text, portable_format)) == image);
  for (const std::string& damaged :
       {text.substr(0, text.size() - 8), text.substr(1), "!" + text.substr(1), std::string()}) {
    CHECK_THROWS_WITH(from_portable_image(damaged, portable_format),
                      "the program's image is damaged");
  }
}

TEST_CASE("a double uses both registers of its pair, and $zero is never used") {
  const Instruction add = {.op = Op::AddD, .d = 0, .s = 2, .t = 4};
  CHECK(reads(add) == RegisterSet(0b111100) << register_bit::floating);
  CHECK(writes(add) == RegisterSet(0b11) << register_bit::floating);
  CHECK(reads({.op = Op::Addu, .d = 0, .s = 0, .t = 8}) == RegisterSet().set(8));
  CHECK(writes({.op = Op::Addu, .d = 0, .s = 0, .t = 8}).none());
}

TEST_CASE("an error may show what its line reads and has not yet overwritten") {
  constexpr uint8_t t0 = 8, t1 = 9, t2 = 10;
  Program program;
  const auto add = [&](uint32_t part, Instruction instruction) {
    program.text.push_back(
        {instruction, static_cast<uint32_t>(4 * program.text.size()), part, {}, {}});
  };
  add(0, {.op = Op::Lui, .t = reg::at});  // ld $t0, x($t0)
  add(1, {.op = Op::Addu, .d = reg::at, .s = reg::at, .t = t0});
  add(2, {.op = Op::Lw, .s = reg::at, .t = t0});
  add(3, {.op = Op::Lw, .s = reg::at, .t = t1});
  add(0, {.op = Op::Sw, .s = t1, .t = t2});

  const RegisterSet frames = RegisterSet().set(reg::sp).set(reg::fp).set(reg::ra);
  CHECK(registers_shown(program, 0) == RegisterSet(frames).set(t0));
  CHECK(registers_shown(program, 8) == RegisterSet(frames).set(t0));
  CHECK(registers_shown(program, 12) == frames);
  CHECK(registers_shown(program, 16) == RegisterSet(frames).set(t1).set(t2));
  CHECK(registers_shown(program, 20) == frames);
}
