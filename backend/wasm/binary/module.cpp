// The format is that of https://webassembly.github.io/spec/core/binary/modules.html.
#include "backend/wasm/binary/module.h"

#include <marsc/wasm_module.h>

#include <algorithm>
#include <string_view>

namespace marsc::backend::wasm {
namespace {

enum class Section : uint8_t {
  Custom = 0,
  Type = 1,
  Import = 2,
  Function = 3,
  Table = 4,
  Export = 7,
  Element = 9,
  Code = 10,
};

enum External : char { Function, Table, Memory, Global };

constexpr std::string_view preamble = {"\0asm\1\0\0\0", 8};
constexpr char function_type = 0x60;
constexpr char function_reference = 0x70;
constexpr char no_maximum = 0;
constexpr char immutable = 0;
constexpr char fills_given_table = 2;

std::string number(uint64_t value) {
  std::string out;
  put_unsigned(out, value);
  return out;
}

std::string sized(std::string_view bytes) { return number(bytes.size()).append(bytes); }

std::string section(Section id, std::string_view contents) {
  return static_cast<char>(id) + sized(contents);
}

}  // namespace

std::string Module::List::encoded() const { return number(count) + bytes; }

uint32_t Module::type_index(const Signature& signature) {
  const size_t index = std::ranges::find(signatures_, signature) - signatures_.begin();
  if (index == signatures_.size()) signatures_.push_back(signature);
  return index;
}

void Module::add_function(const Code& code) {
  List hints;
  for (const auto [offset, odds] : code.hints()) {
    hints.add() += number(offset) + sized(odds == Odds::Usual ? number(1) : number(0));
  }
  if (hints.count != 0) hints_.add() += number(functions_.count) + hints.encoded();
  functions_.add() += number(type_index(code.signature()));
  bodies_.add() += sized(code.encoded());
}

Module::List Module::types() const {
  List list;
  for (const Signature& signature : signatures_) {
    std::string& out = list.add() += function_type;
    for (const auto* types : {&signature.parameters, &signature.results}) {
      out += number(types->size());
      for (const ValueType type : *types) out += static_cast<char>(type);
    }
  }
  return list;
}

Module::List Module::imports() {
  List list;
  const auto add = [&](std::string_view name, std::initializer_list<char> description) {
    list.add().append(sized("runtime")).append(sized(name)).append(description);
  };
  add("memory", {Memory, no_maximum, 0});
  add("table", {Table, function_reference, no_maximum, 0});
  add("constants", {Global, static_cast<char>(ValueType::I32), immutable});
  return list;
}

Module::List Module::elements() const {
  List list;
  std::string& out = list.add();
  out += {fills_given_table, own_table};
  out += {static_cast<char>(Opcode::I32Const), 0, static_cast<char>(Opcode::End), Function};
  out += number(functions_.count);
  for (size_t index = 0; index < functions_.count; ++index) out += number(index);
  return list;
}

std::string Module::encoded(std::span<const uint32_t> constants) const {
  std::string words = sized(abi::wasm::section_name);
  words.append(reinterpret_cast<const char*>(constants.data()), constants.size_bytes());
  const List table{1, std::string{function_reference, no_maximum} + number(functions_.count)};
  const List exports{1, sized("enter") + std::string{Function, 0}};

  std::string out(preamble);
  out += section(Section::Custom, words);
  out += section(Section::Type, types().encoded());
  out += section(Section::Import, imports().encoded());
  out += section(Section::Function, functions_.encoded());
  out += section(Section::Table, table.encoded());
  out += section(Section::Export, exports.encoded());
  out += section(Section::Element, elements().encoded());
  out += section(Section::Custom, sized("metadata.code.branch_hint") + hints_.encoded());
  out += section(Section::Code, bodies_.encoded());
  return out;
}

}  // namespace marsc::backend::wasm
