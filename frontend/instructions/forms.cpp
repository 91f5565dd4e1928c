// Joins the tables of basic and pseudo-instructions.
#include "frontend/instructions/forms.h"

#include <unordered_map>

#include "support/unicode.h"

namespace marsc::frontend {
namespace {

std::string_view slots_of(isa::Operand operand) {
  using enum isa::Operand;
  switch (operand) {
    case Rd:
    case Rs:
    case Rt:
    case Cop0: return "r";
    case Base: return "(r)";
    case Fd:
    case Fs:
    case Ft: return "f";
    case FlagIn:
    case FlagOut:
    case Shift: return "5";
    case Signed16:
    case Offset: return "s";
    case Unsigned16:
    case Code: return "u";
    case BranchTarget:
    case JumpTarget: return "l";
  }
  return {};
}

// A mnemonic's lower-case letters as one number; 0 for a word that cannot be a mnemonic.
uint64_t key_of(std::string_view word) {
  if (word.size() > 9) return 0;
  uint64_t key = 0;
  for (const char c : word) {
    if (!is_ascii(c)) return 0;
    key = key << 7 | to_lower(c);
  }
  return key;
}

struct Table {
  std::vector<Mnemonic> mnemonics;
  std::unordered_map<uint64_t, int32_t> indices;

  Table() {
    for (const isa::Form& basic : isa::all_forms()) {
      std::string shape;
      for (const isa::Operand operand : basic.operands()) shape += slots_of(operand);
      add(basic.mnemonic, {.shape = shape, .basic = &basic});
    }
    for (const Pseudo& pseudo : all_pseudos()) {
      for (std::string_view shapes = pseudo.shapes; !shapes.empty();) {
        const std::string_view shape = shapes.substr(0, shapes.find(' '));
        add(pseudo.mnemonic, {.shape = std::string(shape), .pseudo = &pseudo});
        shapes.remove_prefix(std::min(shape.size() + 1, shapes.size()));
      }
    }
  }

  void add(std::string_view name, Form form) {
    const auto [entry, is_new] = indices.try_emplace(key_of(name), mnemonics.size());
    if (is_new) mnemonics.push_back({name, {}});
    mnemonics[entry->second].forms.push_back(std::move(form));
  }
};

const Table& table() {
  static const Table table;
  return table;
}

}  // namespace

std::span<const Mnemonic> all_mnemonics() { return table().mnemonics; }

std::optional<int32_t> find_mnemonic(std::string_view word) {
  const auto found = table().indices.find(key_of(word));
  if (found == table().indices.end()) return std::nullopt;
  return found->second;
}

void emit(const Form& form, const Operands& operands, Emitter& out) {
  if (form.pseudo != nullptr) return form.pseudo->expand(out, operands, *form.pseudo);

  std::array<uint32_t, 3> values{};
  size_t count = 0;
  size_t next_register = 0;
  for (const isa::Operand operand : form.basic->operands()) {
    switch (slots_of(operand)[0]) {
      case 'r':
      case 'f': values[count++] = operands.registers[next_register++]; break;
      case '(': values[count++] = operands.base; break;
      case 'l': values[count++] = operands.label; break;
      default: values[count++] = operands.constant;
    }
  }
  out(form.basic->op, values[0], values[1], values[2]);
}

}  // namespace marsc::frontend
