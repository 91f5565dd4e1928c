// The layouts of MarsLaunch's post-mortem displays, which grading scripts parse.
#include "driver/mars/displays.h"

#include <fmt/core.h>

#include <bit>

#include "support/java_numbers.h"

namespace marsc::driver::mars {
namespace {

constexpr int64_t bytes_a_row = 16;

std::string ascii(uint8_t byte) {
  if (byte == 0) return "\\0";
  if (byte >= '\b' && byte <= '\r') return {'\\', "btnvfr"[byte - '\b']};
  return {byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.'};
}

// An even register is shown again as the double that it begins.
std::string format_float(const abi::Registers& registers, uint32_t number, Radix radix) {
  const uint32_t low = registers.floating[number];
  std::string single = radix == Radix::Decimal ? java::to_string(std::bit_cast<float>(low))
                                               : format_word(low, radix);
  if (number % 2 != 0) return single;
  const uint32_t high = registers.floating[number + 1];
  const uint64_t pair = uint64_t{high} << 32 | low;
  switch (radix) {
    case Radix::Hex: return fmt::format("{}\t{:#018x}", single, pair);
    case Radix::Ascii: return fmt::format("{}\t{}{}", single, format_word(high, radix), single);
    default: return single + "\t" + java::to_string(std::bit_cast<double>(pair));
  }
}

}  // namespace

std::string format_word(uint32_t word, Radix radix) {
  switch (radix) {
    case Radix::Hex: return fmt::format("{:#010x}", word);
    case Radix::Decimal: return std::to_string(static_cast<int32_t>(word));
    default:
      return fmt::format("{:>3}{:>3}{:>3}{:>3}", ascii(word >> 24), ascii(word >> 16),
                         ascii(word >> 8), ascii(word));
  }
}

void show_registers(std::FILE* out, const Request& request, const runtime::Machine& machine) {
  const abi::Registers& registers = machine.registers();
  for (const auto& [name, number, is_float] : request.registers) {
    fmt::print(out, "{}{}\n", request.brief ? "" : name + "\t",
               is_float ? format_float(registers, number, request.radix)
                        : format_word(registers.general[number], request.radix));
  }
}

void show_memory(std::FILE* out, const Request& request, const runtime::Machine& machine) {
  for (const auto& [low, high] : request.ranges) {
    // MARS guards against wrapping round in a way that empties a range across zero.
    if (low < 0 && high > 0) {
      fmt::print(out, "\n");
      continue;
    }
    for (int64_t row = low; row <= high; row += bytes_a_row) {
      std::string text =
          request.brief ? "" : fmt::format("Mem[{}]\t", format_word(row, Radix::Hex));
      for (int64_t address = row; address < row + bytes_a_row && address <= high; address += 4) {
        const std::optional<uint32_t> word = machine.word_at(address);
        text +=
            word ? format_word(*word, request.radix) : fmt::format("Invalid address: {}", address);
        text += '\t';
      }
      fmt::print(out, "{}\n", text);
    }
  }
}

}  // namespace marsc::driver::mars
