// The six formats of MARS's mars.mips.dump. The messages and the listing's heading are MARS's words
// (Sanderson and Vollmar, MIT).
#include "driver/mars/dumps.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "driver/mars/displays.h"
#include "runtime/os/output_file.h"
#include "support/printable.h"

namespace marsc::driver::mars {
namespace {

struct Words {
  uint32_t start;
  std::vector<uint32_t> values;
};

using Writer = std::string (*)(const Words&, const DumpSource&);

template <std::string (*Format)(uint32_t)>
std::string word_by_word(const Words& words, const DumpSource& /*source*/) {
  std::string text;
  for (const uint32_t word : words.values) text += Format(word);
  return text;
}

std::string hex_text(uint32_t word) { return fmt::format("{:08x}\n", word); }
std::string binary_text(uint32_t word) { return fmt::format("{:032b}\n", word); }
std::string ascii_text(uint32_t word) { return format_word(word, Radix::Ascii) + "\n"; }
std::string binary(uint32_t word) {
  return {static_cast<char>(word), static_cast<char>(word >> 8), static_cast<char>(word >> 16),
          static_cast<char>(word >> 24)};
}

std::string intel_hex(const Words& words, const DumpSource& /*source*/) {
  std::string text;
  uint32_t offset = 0;
  for (const uint32_t word : words.values) {
    const uint32_t sum =
        4 + offset + (offset >> 8) + word + (word >> 8) + (word >> 16) + (word >> 24);
    text += fmt::format(":04{:04X}00{:08X}{:02X}\n", offset, word, -sum & 0xff);
    offset += 4;
  }
  return text + ":00000001FF\n";
}

// MARS loses a last row that is not full.
std::string data_window(const Words& words) {
  constexpr size_t row_size = 8;
  std::string text;
  for (size_t row = 0; row + row_size <= words.values.size(); row += row_size) {
    text += fmt::format("{:#010x}    ", words.start + 4 * row);
    for (size_t i = row; i < row + row_size; ++i) text += fmt::format("{:#010x} ", words.values[i]);
    text += '\n';
  }
  return text;
}

std::string operand_text(isa::Operand operand, int32_t value, uint32_t address) {
  using enum isa::Operand;
  switch (operand) {
    case Rd:
    case Rs:
    case Rt:
    case Cop0: return fmt::format("${}", value);
    case Base: return fmt::format("(${})", value);
    case Fd:
    case Fs:
    case Ft: return fmt::format("$f{}", value);
    case BranchTarget:
      return format_word(static_cast<int32_t>(value - address - 4) >> 2, Radix::Hex);
    default: return format_word(value, Radix::Hex);
  }
}

std::string basic_text(isa::Instruction instruction, uint32_t address,
                       const frontend::ListedStatement* listed) {
  const isa::Form& form = isa::form_of(instruction.op);
  const bool is_expansion = listed != nullptr && listed->is_pseudo;
  // An expansion computes an upper half with a signed shift.
  if (is_expansion && instruction.op == isa::Op::Lui) {
    instruction.immediate = static_cast<int16_t>(instruction.immediate);
  }
  std::string text(listed != nullptr && !is_expansion ? listed->mnemonic : form.mnemonic);
  text += ' ';
  for (const isa::Operand operand : form.operands()) {
    if (operand != form.operands().front() && operand != isa::Operand::Base) text += ',';
    text += operand_text(operand, isa::operand_value(instruction, operand), address);
  }
  return text;
}

std::string source_columns(const isa::Statement& statement, std::string_view line) {
  if (statement.macro_call.line == 0)
    return fmt::format("{:<5.5}{}", std::to_string(statement.source.line), line);
  line.remove_prefix(line.find_first_not_of(" \t"));
  return fmt::format("{:<5.5}<{}> {}", std::to_string(statement.macro_call.line),
                     statement.source.line, line.substr(0, line.find_last_not_of(" \t") + 1));
}

std::string text_row(uint32_t address, uint32_t word, const DumpSource& source) {
  const isa::Statement* statement = source.program.statement_at(address);
  std::string basic = "<INVALID>";
  std::string origin = "     ";
  if (statement != nullptr && statement->word() == word) {
    const frontend::ListedStatement& listed = source.listing.at(address - 4 * statement->part);
    basic = basic_text(statement->instruction, address, &listed);
    if (statement->part == 0) origin = source_columns(*statement, listed.line);
  } else if (const auto instruction = isa::decode(word, address)) {
    basic = basic_text(*instruction, address, nullptr);
  }
  return fmt::format("{:#010x}  {:#010x}  {:<22.22}{}\n", address, word, basic, origin);
}

std::string segment_window(const Words& words, const DumpSource& source) {
  const isa::MemoryLayout& layout = source.program.layout();
  if (layout.data.contains(words.start)) return data_window(words);
  if (!layout.text.contains(words.start)) return {};
  std::string text = " Address    Code        Basic                     Source\n\n";
  for (size_t i = 0; i < words.values.size(); ++i) {
    text += text_row(words.start + 4 * i, words.values[i], source);
  }
  return text;
}

struct Format {
  std::string_view name;
  Writer write;
};

constexpr Format formats[] = {
    {"HexText", word_by_word<hex_text>},
    {"BinaryText", word_by_word<binary_text>},
    {"AsciiText", word_by_word<ascii_text>},
    {"Binary", word_by_word<binary>},
    {"HEX", intel_hex},
    {"SegmentWindow", segment_window},
};

const Format* find_format(std::string_view name) {
  const Format* format = std::ranges::find(formats, name, &Format::name);
  return format != std::end(formats) ? format : nullptr;
}

// Here `high` is excluded.
std::optional<Range> find_range(std::string_view segment, const isa::MemoryLayout& layout) {
  const auto range = [](uint32_t first, uint32_t last) {
    return Range{static_cast<int32_t>(first), static_cast<int32_t>(last + 1)};
  };
  if (segment == ".text") return range(layout.text.first, layout.text.last);
  if (segment == ".data") return range(layout.data_base, layout.data.last);
  return parse_range(segment);
}

std::string failure(std::string_view reason) {
  return fmt::format("Error while attempting to save dump, {}\n", printable(reason));
}

std::string save(const std::string& path, std::string_view contents, const isa::Program& program) {
  std::vector<std::string> sources;
  sources.reserve(program.files.size());
  for (const isa::SourceFile& file : program.files) sources.push_back(file.path);
  runtime::refuse_to_overwrite(path, sources);
  std::optional<runtime::OutputFile> file;
  try {
    file.emplace(path).write(contents);
    file->commit();
    return {};
  } catch (const std::runtime_error&) {
    return failure(fmt::format("file {}{}", path, file ? "!  Disk IO failed!" : " was not found!"));
  }
}

}  // namespace

bool needs_listing(const Dump& dump) {
  const Format* format = find_format(dump.format);
  return format != nullptr && format->write == segment_window;
}

std::string write_dump(const Dump& dump, const DumpSource& source) {
  const isa::MemoryLayout& layout = source.program.layout();
  const std::optional<Range> range = find_range(dump.segment, layout);
  if (!range) return failure(fmt::format("segment/address-range {} is invalid!", dump.segment));
  const Format* format = find_format(dump.format);
  if (format == nullptr) return failure(fmt::format("format {} was not found!", dump.format));

  Words words{static_cast<uint32_t>(range->low), {}};
  for (int32_t address = range->low; address < range->high; address += 4) {
    // Memory.getRawWordOrNull does not know of the devices.
    if (layout.devices.contains(address) || !source.machine.word_at(address)) {
      return failure(fmt::format("file {}!  Could not access address: {}!", dump.path, address));
    }
    const std::optional<uint32_t> word = source.machine.dumped_word(address);
    if (!word) break;
    words.values.push_back(*word);
  }
  if (words.values.empty())
    return "This segment has not been written to, there is nothing to dump.\n";
  return save(dump.path, format->write(words, source), source.program);
}

}  // namespace marsc::driver::mars
