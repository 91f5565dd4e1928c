// Encoding and decoding undo each other, and so do disassembling and assembling.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <rapidcheck.h>

#include <utility>

#include "frontend/assemble.h"
#include "isa/registers.h"
#include "tests/support/memory_files.h"

namespace marsc::isa {

// NOLINTNEXTLINE(readability-identifier-naming): RapidCheck's name for it
void showValue(const Instruction& instruction, std::ostream& out) {
  out << disassemble(instruction);
}

namespace {

constexpr uint32_t text_base = memory_layout(Layout::Default).text.first;

// RapidCheck would otherwise stay near `low` in its early cases.
int32_t any_between(int64_t low, int64_t high) {
  const auto anywhere = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
  return *rc::gen::weightedOneOf<int64_t>({{4, anywhere}, {1, rc::gen::element(low, high)}});
}

int32_t any_operand(Operand operand, AddressRange targets) {
  switch (operand) {
    case Operand::FlagIn:
    case Operand::FlagOut: return any_between(0, condition_flag_count - 1);
    case Operand::Signed16:
    case Operand::Offset: return any_between(INT16_MIN, INT16_MAX);
    case Operand::Unsigned16:
    case Operand::Code: return any_between(0, UINT16_MAX);
    case Operand::BranchTarget:
    case Operand::JumpTarget: return any_between(targets.first / 4, targets.last / 4) * 4U;
    default: return any_between(0, 31);
  }
}

Form any_form() { return all_forms()[any_between(0, all_forms().size() - 1)]; }

Instruction any_instruction(AddressRange targets) {
  const Form form = any_form();
  Instruction instruction{.op = form.op};
  for (const Operand operand : form.operands()) {
    set_operand(instruction, operand, any_operand(operand, targets));
  }
  return instruction;
}

// In user or kernel text, with room for a branch either way.
uint32_t any_address() {
  const MemoryLayout& layout = memory_layout(Layout::Default);
  return *rc::gen::element(layout.text.first, layout.kernel_text.first) +
         4 * any_between(0x8000, 0xf0000);
}

Program assembled(const std::string& source, const frontend::Options& options) {
  RC_LOG() << source;
  std::optional<Program> program =
      frontend::assemble(test::MemoryFiles(source), {"main.asm"}, options).program;
  RC_ASSERT(program.has_value());
  return std::move(*program);
}

TEST_CASE("round trips") {
  CHECK(rc::check("an instruction decodes to itself, or to a shorter form of the same word", [] {
    const uint32_t address = any_address();
    const Instruction instruction = any_instruction({address + 4 - 0x20000, address + 0x20000});
    const uint32_t word = encode(instruction, address);
    const Instruction decoded = decode(word, address).value();
    RC_ASSERT(encode(decoded, address) == word);
    if (form_of(decoded.op).operand_count >= form_of(instruction.op).operand_count) {
      RC_ASSERT(decoded == instruction);
    }
  }));

  CHECK(rc::check("a word that decodes encodes to itself", [] {
    const uint32_t address = any_address();
    uint32_t word = any_form().encoding;
    for (int flips = any_between(0, 8); flips > 0; --flips) word ^= 1U << any_between(0, 31);
    const std::optional<Instruction> decoded = decode(word, address);
    RC_PRE(decoded.has_value());
    RC_ASSERT(encode(*decoded, address) == word);
  }));

  CHECK(rc::check("disassembled instructions assemble to themselves", [] {
    std::vector<Instruction> instructions(any_between(1, 6));
    const uint32_t last = text_base + 4 * (instructions.size() - 1);
    std::string source;
    uint32_t address = text_base;
    for (Instruction& instruction : instructions) {
      instruction = any_instruction({text_base, last});
      std::string text = disassemble(instruction);
      const Form& form = form_of(instruction.op);
      // MARS takes only a label as a target.
      if (form.has(Operand::BranchTarget) || form.has(Operand::JumpTarget))
        text.insert(text.rfind("0x"), "at");
      source += fmt::format("at{:#010x}: {}\n", std::exchange(address, address + 4), text);
    }
    const Program program = assembled(source, {.strict = any_between(0, 1) == 1});
    std::vector<Instruction> again;
    again.reserve(program.text.size());
    for (const Statement& statement : program.text) again.push_back(statement.instruction);
    RC_ASSERT(again == instructions);
  }));
}

}  // namespace
}  // namespace marsc::isa
