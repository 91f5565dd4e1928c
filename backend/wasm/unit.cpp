#include "backend/wasm/unit.h"

#include <array>
#include <bit>

namespace marsc::backend::wasm {

Signature guest_signature() {
  using enum ValueType;
  return {{I32, I64, I32, I32}, {I64, I64}};
}

ValueType value_type(ir::Type type) {
  switch (type) {
    case ir::Type::I64: return ValueType::I64;
    case ir::Type::F32: return ValueType::F32;
    case ir::Type::F64: return ValueType::F64;
    default: return ValueType::I32;
  }
}

void test_deadline(Code& code) {
  code.get(parameter::context).access(Opcode::I64Load, abi::wasm::offset::deadline);
  code.op(Opcode::I64GeU);
}

Unit::Unit(const ir::Module& source) : source(source), functions(source.functions_and_copies()) {
  auto index = static_cast<uint32_t>(Routine::Count);
  for (const ir::Function* function : functions) indices_[function] = index++;

  const std::vector<uint32_t> entries = source.entry_addresses();
  const abi::wasm::Header header{.slack = source.slack,
                                 .precise = source.precise,
                                 .entry_count = static_cast<uint32_t>(entries.size())};
  const auto words = std::bit_cast<std::array<uint32_t, sizeof header / 4>>(header);
  constants_.assign(words.begin(), words.end());
  constants_.insert(constants_.end(), entries.begin(), entries.end());
}

void Unit::push_table(Code& code, std::span<const uint32_t> words) {
  code.op(Opcode::GlobalGet, Module::constants_global).add32(4 * constants_.size());
  constants_.insert(constants_.end(), words.begin(), words.end());
}

}  // namespace marsc::backend::wasm
