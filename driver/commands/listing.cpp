#include "driver/commands/listing.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/printable.h"

namespace marsc::driver {
namespace {

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find('\n', begin), text.size());
    const std::string_view line = text.substr(begin, end - begin);
    lines.push_back(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    begin = end + 1;
  }
  return lines;
}

}  // namespace

std::string make_listing(const isa::Program& program) {
  std::vector<std::vector<std::string_view>> lines;
  lines.reserve(program.files.size());
  for (const isa::SourceFile& file : program.files) lines.push_back(split_lines(file.text));

  std::string listing = "Text\n";
  for (const isa::Statement& statement : program.text) {
    for (const isa::Symbol& symbol :
         std::ranges::equal_range(program.symbols, statement.address, {}, &isa::Symbol::address)) {
      listing += fmt::format("{}:\n", symbol.name);
    }
    std::string row = fmt::format("  {:08x}  {:08x}  {}", statement.address, statement.word(),
                                  isa::disassemble(statement.instruction));
    if (const auto [file, line] = statement.source; statement.part == 0) {
      row = fmt::format("{:<54}{}:{}: {}", row, program.files[file].path, line,
                        lines[file][line - 1]);
    }
    listing += row + "\n";
  }

  listing += "\nData labels\n";
  for (const isa::Symbol& symbol : program.symbols) {
    if (!symbol.is_text) listing += fmt::format("  {:08x}  {}\n", symbol.address, symbol.name);
  }
  return printable(listing, "\t\n");
}

}  // namespace marsc::driver
