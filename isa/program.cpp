// Look-ups in an assembled program.
#include "isa/program.h"

#include <algorithm>

namespace marsc::isa {

const Statement* Program::statement_at(uint32_t address) const {
  const auto found = std::ranges::lower_bound(text, address, {}, &Statement::address);
  return found != text.end() && found->address == address ? &*found : nullptr;
}

const Symbol* Program::symbol_at_or_before(uint32_t address) const {
  const auto after = std::ranges::upper_bound(symbols, address, {}, &Symbol::address);
  if (after == symbols.begin()) return nullptr;
  return &*std::ranges::lower_bound(symbols, std::prev(after)->address, {}, &Symbol::address);
}

std::string_view Program::line_text(SourceLine source) const {
  if (source.line == 0 || source.file >= files.size()) return {};
  std::string_view rest = files[source.file].text;
  for (uint32_t line = 1; line < source.line; ++line) {
    const size_t end = rest.find('\n');
    if (end == std::string_view::npos) return {};
    rest.remove_prefix(end + 1);
  }
  return rest.substr(0, rest.find('\n'));
}

}  // namespace marsc::isa
