#include "backend/cpp/text/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "backend/cpp/text/layout.h"

namespace marsc::backend::cpp {
namespace {

constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class compl concept const consteval constexpr constinit const_cast continue"
    " contract_assert co_await co_return co_yield decltype default delete do double dynamic_cast"
    " else enum explicit export extern false float for friend goto if import inline int long module"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename"
    " typeof union unsigned using virtual void volatile wchar_t while xor xor_eq"
    // Macros that compilers define
    " i386 linux unix"
    // What emitted code uses of the header
    " Bits64 Unsigned Word absolute add after as_double as_float bits_of call"
    " call_without_link canonical divide fast_forward from_halves high_half high_word interpret"
    " is_ordinary jump keep_local leading_zeros load_byte load_double load_float load_half"
    " load_unsigned_byte load_unsigned_half load_word low_half low_word multiply poll resume_at"
    " sign_extend square_root step store_byte store_double store_float store_half store_word"
    " store_table store_words subtract sys syscall to to_double to_float to_word zero_extend ";

// Below this, a number is taken for an address only if the source spells it as a label.
constexpr uint32_t lowest_evident_address = 0x10000;

bool has_library_prefix(std::string_view name) {
  return name.starts_with('_') || name.starts_with("marsc") || name.starts_with("MARSC");
}

bool spells(const isa::SourceWord& word, int32_t value) {
  return word.kind == isa::SourceWord::Kind::Integer && word.value == value;
}

bool is_plain_character(std::string_view word) {
  return word.starts_with('\'') && word.size() == 3 && word[1] >= ' ' && word[1] <= '~' &&
         word[1] != '\\' && word[1] != '\'';
}

std::string hexadecimal(uint32_t value) {
  return fmt::format("0x{:0{}x}", value, value > 0xffffff ? 8 : value > 0xffff ? 6 : 1);
}

std::string literal(int32_t value, std::span<const isa::SourceWord> words, bool is_mask) {
  for (const isa::SourceWord& word : words) {
    if (!spells(word, value)) continue;
    if (is_plain_character(word.text)) return std::string(word.text);
    if (word.text.starts_with("0x") || word.text.starts_with("0X")) return hexadecimal(value);
    if (value != INT32_MIN) return std::to_string(value);
  }
  const int64_t magnitude = std::abs(int64_t{value});
  const bool is_round = magnitude % 1000 == 0;
  const bool is_decimal = is_mask ? magnitude < 255 : magnitude < 0xff00 || is_round;
  return is_decimal ? std::to_string(value) : hexadecimal(value);
}

}  // namespace

bool is_reserved(std::string_view identifier) {
  static const std::set<std::string, std::less<>> registers = [] {
    std::set<std::string, std::less<>> names;
    for (ir::Variable v = 1; v < ir::var::iteration; ++v) names.insert(ir::variable_name(v));
    return names;
  }();
  return has_library_prefix(identifier) || registers.contains(identifier) ||
         reserved_words.find(fmt::format(" {} ", identifier)) != std::string_view::npos;
}

Names::Names(const ir::Module& module, const isa::SourceIndex& sources)
    : program_(*module.program), sources_(sources) {
  for (const ir::Function& function : module.functions) {
    code_[function.address()] = claim(function.name);
  }
  for (const isa::Symbol& symbol : program_.symbols) {
    if (symbol.is_text) continue;
    data_[&symbol] = claim(symbol.name);
    data_labels_.push_back({data_[&symbol], hexadecimal(symbol.address), symbol.source});
  }
}

std::string Names::claim(std::string_view wanted) {
  std::string name;
  for (const unsigned char c : wanted.substr(0, longest_name)) {
    const char kept = std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
    if (kept != '_' || !name.ends_with('_')) name += kept;
  }
  if (name.empty() || std::isdigit(name[0]) != 0 || has_library_prefix(name)) {
    name = (name.starts_with('_') ? "label" : "label_") + name;
  }
  if (is_reserved(name)) name += '_';
  const std::string stem = name.ends_with('_') ? name : name + '_';
  while (!taken_.insert(name).second) name = stem + std::to_string(++suffixes_[stem] + 1);
  return name;
}

const std::string& Names::code_at(uint32_t address) {
  std::string& name = code_[address];
  if (!name.empty()) return name;
  const isa::Symbol* symbol = program_.symbol_at_or_before(address);
  const isa::Statement* statement = program_.statement_at(address);
  if (symbol != nullptr && symbol->address == address) return name = claim(symbol->name);
  return name =
             claim(statement != nullptr ? fmt::format("line_{}", statement->source.line) : "end");
}

std::vector<isa::SourceWord> Names::words_at(uint32_t pc) const {
  const isa::Statement* statement = program_.statement_at(pc);
  if (statement == nullptr) return {};
  std::vector<isa::SourceWord> words;
  for (const isa::SourceLine source : {statement->source, statement->macro_call}) {
    std::ranges::copy(sources_.line(source).words, std::back_inserter(words));
  }
  return words;
}

std::string Names::constant(const std::string& name, int32_t value, Constant definition) {
  std::string& identifier = declared_[{name, value}];
  if (identifier.empty()) {
    identifier = definition.identifier = claim(name);
    constants_.push_back(std::move(definition));
  }
  return identifier;
}

std::string Names::code_address(uint32_t address) {
  return constant(code_at(address) + "_address", address,
                  {"", fmt::format("{:#010x}", address), {}});
}

std::optional<std::string> Names::data_address(uint32_t address, uint32_t pc) const {
  const isa::Symbol* first = program_.symbol_at_or_before(address);
  if (first == nullptr || first->is_text) return std::nullopt;
  // Of several labels for one place, the one that this line uses.
  const std::vector<isa::SourceWord> words = words_at(pc);
  const auto after = std::ranges::upper_bound(program_.symbols, address, {}, &isa::Symbol::address);
  for (const isa::SourceWord& word : words) {
    const std::span same(first, std::to_address(after));
    const auto named = std::ranges::find(same, word.text, &isa::Symbol::name);
    if (named == same.end() || named->is_text || named->address != address) continue;
    return data_.at(&*named);
  }
  const uint32_t offset = address - first->address;
  const bool is_spelled_out = std::ranges::any_of(
      words, [&](const isa::SourceWord& word) { return spells(word, address); });
  if (address < lowest_evident_address || offset >= 0x10000 || is_spelled_out) return std::nullopt;
  return offset == 0 ? data_.at(first) : fmt::format("{} + {}", data_.at(first), offset);
}

std::optional<std::string> Names::address(int32_t value, uint32_t pc) {
  const isa::Symbol* symbol = program_.symbol_at_or_before(value);
  if (symbol == nullptr || !symbol->is_text) return data_address(value, pc);
  const bool is_named = symbol->address == static_cast<uint32_t>(value) &&
                        std::ranges::count(words_at(pc), symbol->name, &isa::SourceWord::text) != 0;
  return is_named ? std::optional(code_address(value)) : std::nullopt;
}

std::string Names::number(int32_t value, uint32_t pc, bool is_mask) {
  const std::vector<isa::SourceWord> words = words_at(pc);
  for (const isa::SourceWord& word : words) {
    if (word.definition == nullptr || word.definition->value != value) continue;
    const isa::SourceLine source = word.definition->name->source;
    return constant(std::string(word.text), value,
                    {"", literal(value, sources_.line(source).words, false), source});
  }
  return address(value, pc).value_or(literal(value, words, is_mask));
}

}  // namespace marsc::backend::cpp
