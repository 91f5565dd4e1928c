#include "runtime/machine/text.h"

#include <utility>

namespace marsc::runtime {

using isa::Op;
using isa::Operand;

Text::Text(const isa::Program& program) : layout_(program.layout()) {
  user_.reserve(program.text.size() + 1);
  for (const isa::Statement& statement : program.text) {
    find_or_add(statement.address) = {statement.instruction, Slot::Kind::Plain};
    if (statement.stray_bits != 0) stored_words_[statement.address] = statement.word();
  }
}

const Slot* Text::find(uint32_t address) const {
  const bool user = layout_.text.contains(address);
  const std::vector<Slot>& slots = user ? user_ : kernel_;
  const uint32_t index = (address - (user ? layout_.text : layout_.kernel_text).first) / 4;
  return index < slots.size() ? &slots[index] : nullptr;
}

Slot& Text::find_or_add(uint32_t address) {
  const bool user = layout_.text.contains(address);
  std::vector<Slot>& slots = user ? user_ : kernel_;
  const uint32_t index = (address - (user ? layout_.text : layout_.kernel_text).first) / 4;
  if (index + 2 > slots.size()) slots.resize(index + 2);
  return slots[index];
}

const Slot& Text::slot_at(uint32_t address) const {
  static constexpr Slot empty;
  const Slot* slot = address % 4 == 0 ? find(address) : nullptr;
  return slot != nullptr ? *slot : empty;
}

std::optional<uint32_t> Text::word_at(uint32_t address) const {
  if (const auto stored = stored_words_.find(address); stored != stored_words_.end()) {
    return stored->second;
  }
  const Slot slot = slot_at(address);
  if (slot.kind == Slot::Kind::Empty) return std::nullopt;
  return isa::encode(slot.instruction, address);
}

void Text::store_word(uint32_t address, uint32_t word) {
  stored_words_[address] = word;
  find_or_add(address) = decode_stored_word(word, address);
}

void Text::mark_entries(std::span<const uint32_t> addresses) {
  for (std::vector<Slot>* slots : {&user_, &kernel_}) {
    for (Slot& slot : *slots) {
      if (slot.kind == Slot::Kind::Entry) slot.kind = Slot::Kind::Plain;
    }
  }
  for (const uint32_t address : addresses) {
    if (slot_at(address).kind == Slot::Kind::Plain) find_or_add(address).kind = Slot::Kind::Entry;
  }
}

Slot decode_stored_word(uint32_t word, uint32_t address) {
  std::optional<isa::Instruction> instruction = isa::decode(word, address);
  if (!instruction) return {.instruction = {}, .kind = Slot::Kind::Undefined};

  // ProgramStatement(int, int) extends the sign of a branch's third operand and of nothing else.
  // Of the loads and stores, only those of bytes and halves make up for it when they run.
  const Op op = instruction->op;
  const isa::Form& form = isa::form_of(op);
  const uint32_t field = word & 0xffff;
  const bool narrow = op == Op::Lb || op == Op::Lbu || op == Op::Lh || op == Op::Lhu ||
                      op == Op::Sb || op == Op::Sh;
  if (form.has(Operand::Offset) && !narrow) instruction->immediate = field;
  if (form.has(Operand::BranchTarget) && form.operand_count < 3) {
    instruction->immediate = address + 4 + (field << 2);
  }
  return {*instruction, Slot::Kind::Plain};
}

}  // namespace marsc::runtime
