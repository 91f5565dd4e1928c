#include "runtime/explain/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "isa/registers.h"

namespace marsc::runtime {
namespace {

// The source from the label's line on.
std::string_view source_from(const isa::Program& program, isa::SourceLine source) {
  const std::string_view line = program.line_text(source);
  if (line.empty()) return {};
  const std::string_view text = program.files[source.file].text;
  return text.substr(line.data() - text.data());
}

}  // namespace

isa::SourceLine line_of(const isa::Statement& statement) {
  return statement.macro_call.line != 0 ? statement.macro_call : statement.source;
}

// Data has no sizes, so a label is taken to reach to the next one, or to the heap.
const isa::Symbol* label_over(const isa::Program& program, uint32_t address) {
  const isa::Symbol* symbol = program.symbol_at_or_before(address);
  if (symbol == nullptr) return nullptr;
  if (symbol->is_text) return program.statement_at(address & ~3U) != nullptr ? symbol : nullptr;
  const isa::MemoryLayout& layout = program.layout();
  const bool same_segment = std::ranges::any_of(
      std::array{layout.data, layout.kernel_data},
      [&](auto range) { return range.contains(address) && range.contains(symbol->address); });
  const bool in_heap = address >= layout.heap_base && symbol->address < layout.heap_base;
  return same_segment && !in_heap ? symbol : nullptr;
}

const isa::Symbol* label_at(const isa::Program& program, uint32_t address) {
  const isa::Symbol* symbol = program.symbol_at_or_before(address);
  return symbol != nullptr && symbol->address == address ? symbol : nullptr;
}

std::string_view directive_of(const isa::Program& program, const isa::Symbol& label) {
  std::string_view rest = source_from(program, label.source);
  const auto skip_to = [&](size_t place) { rest.remove_prefix(std::min(place, rest.size())); };
  skip_to(rest.find(':'));
  skip_to(rest.find_first_not_of(": \t\n"));
  while (rest.starts_with('#')) {
    skip_to(rest.find('\n'));
    skip_to(rest.find_first_not_of(" \t\n"));
  }
  return rest.starts_with('.') ? rest.substr(0, rest.find_first_of(" \t\n\"")) : "";
}

std::string address_words(const isa::Program& program, uint32_t address) {
  const isa::Symbol* label = label_over(program, address);
  if (label == nullptr) return fmt::format("{:#010x}", address);
  if (label->address == address) return fmt::format("{:#010x} ('{}')", address, label->name);
  return fmt::format("{:#010x} ('{}' + {})", address, label->name, address - label->address);
}

std::string value_words(const isa::Program& program, uint32_t value) {
  constexpr int32_t small = 1 << 15;
  constexpr uint32_t margin = 1 << 16;  // for a pointer that has run out of the data
  const auto number = static_cast<int32_t>(value);
  if (number > -small && number < small) return std::to_string(number);
  const isa::MemoryLayout& layout = program.layout();
  const bool is_address =
      program.statement_at(value) != nullptr ||
      value - (layout.data.first - margin) <= layout.data.last - layout.data.first + 2 * margin ||
      (layout.stack.contains(value) && value <= layout.stack_pointer);
  return is_address ? address_words(program, value) : fmt::format("{:#010x} ({})", value, number);
}

std::string routine_name(const isa::Program& program, uint32_t entry) {
  // Of several labels, the last is the nearest to the code.
  const auto labels = std::ranges::equal_range(program.symbols, entry, {}, &isa::Symbol::address);
  return labels.empty() ? fmt::format("{:#010x}", entry) : labels.back().name;
}

std::string register_name(uint8_t number) {
  return fmt::format("${}", isa::register_names[number]);
}

std::string bytes_words(int64_t count) {
  return fmt::format("{} byte{}", std::abs(count), std::abs(count) == 1 ? "" : "s");
}

}  // namespace marsc::runtime
