#include "frontend/layout/constant_address.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/registers.h"

namespace marsc::frontend {
namespace {

uint32_t alignment_of(isa::Op op) {
  switch (op) {
    using enum isa::Op;
    case Lh:
    case Lhu:
    case Sh: return 2;
    case Lw:
    case Ll:
    case Sw:
    case Sc:
    case Lwc1:
    case Swc1: return 4;
    case Ldc1:
    case Sdc1: return 8;
    default: return 1;
  }
}

std::string reason_to_fail(const isa::Settings& settings, isa::Op op, uint32_t address) {
  const isa::MemoryLayout& layout = isa::memory_layout(settings.layout);
  const bool is_text = layout.text.contains(address);
  const bool is_data = layout.data.contains(address) || layout.stack.contains(address) ||
                       layout.kernel_data.contains(address) || layout.devices.contains(address);
  if (!is_data && !(is_text && settings.self_modifying)) return "there is no data there";
  if (address % alignment_of(op) == 0) return {};
  return fmt::format("it is not a multiple of {}", alignment_of(op));
}

}  // namespace

std::optional<DoomedAccess> find_doomed_access(const Line& line, const Token& mnemonic,
                                               Tokens tokens, const Operands& operands,
                                               const Emitter& expansion) {
  const bool has_address = operands.constant_slot != 0 || operands.has_base;
  if (!has_address || operands.has_label || operands.base != isa::reg::zero) return std::nullopt;
  const auto instructions = expansion.instructions();
  const auto access = std::ranges::find_if(instructions, [](const isa::Instruction& instruction) {
    return isa::form_of(instruction.op).has(isa::Operand::Base);
  });
  if (access == instructions.end()) return std::nullopt;
  std::string reason = reason_to_fail(expansion.settings, access->op, operands.constant);
  if (reason.empty()) return std::nullopt;
  return DoomedAccess{line,
                      mnemonic.text(),
                      tokens[0].text(),
                      text_between(tokens[1], tokens.back()),
                      std::move(reason),
                      *access};
}

void DoomedAccess::report(Context& context) const {
  Diagnostic& warning =
      context.reporter.report(Problem::NumberAsAddress, line, address, mnemonic, reason);
  if (address.ends_with(')')) return;
  if (isa::form_of(access.op).mnemonic.starts_with('s')) {
    warning.suggest(
        fmt::format("a store takes a value and its place, as in '{0} {1}, label' or "
                    "'{0} {1}, 4($sp)'",
                    mnemonic, value));
  } else if (isa::form_of(access.op).has(isa::Operand::Ft)) {
    warning.suggest("to load a number, put it in .data with .float or .double, and name its label");
  } else {
    warning.suggest(fmt::format("to load the number itself, write 'li {}, {}'", value, address));
  }
}

}  // namespace marsc::frontend
