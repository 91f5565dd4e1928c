// Comments that lie close together are taken as one statement of the settings, and the fullest
// statement in any file wins. What it leaves out is filled in with the likeliest value.
#include "frontend/display/display_comments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "frontend/display/display_phrases.h"
#include "frontend/source/limits.h"
#include "frontend/source/sources.h"
#include "isa/registers.h"

namespace marsc::frontend {
namespace {

constexpr uint32_t widest_gap = 4;  // in lines, within one statement

// What MARS's own tool starts with.
constexpr uint32_t mars_unit = 1, mars_width = 512, mars_height = 256;

struct Block {
  DisplayClaims claims = {};
  isa::SourceLine start = {};
  uint32_t last_line = 0;
};

// Numbers in passing remarks, such as "screen height is 64", must not change the display.
bool is_convincing(const DisplayClaims& claims) {
  const bool has_unit = claims.unit_width != 0 || claims.unit_height != 0;
  const bool has_size = claims.width >= 64 && claims.height >= 64;
  if (claims.count() >= 4) return true;
  if (has_unit) return has_size || (claims.names_display && claims.count() >= 2);
  if (claims.width != 0 || claims.height != 0)
    return has_size && (claims.names_display || claims.base);
  return claims.names_display;
}

bool mentions(const isa::Program& program, uint32_t address) {
  for (size_t i = 0; i + 1 < program.text.size(); ++i) {
    const isa::Instruction& upper = program.text[i].instruction;
    const isa::Instruction& lower = program.text[i + 1].instruction;
    if (upper.op == isa::Op::Lui && upper.target() == address >> 16 &&
        (lower.op == isa::Op::Ori ? lower.target() : 0) == (address & 0xffff)) {
      return true;
    }
  }
  return std::ranges::any_of(program.data, [&](const isa::DataChunk& chunk) {
    for (size_t offset = -chunk.address % 4; offset + 4 <= chunk.bytes.size(); offset += 4) {
      if (std::memcmp(&chunk.bytes[offset], &address, 4) == 0) return true;
    }
    return false;
  });
}

// Of the bases on MARS's menu, the one that the program has a use for.
uint32_t likeliest_base(const isa::Program& program) {
  const isa::MemoryLayout& layout = program.layout();
  for (const uint32_t base : {layout.global_pointer, layout.heap_base}) {
    if (mentions(program, base)) return base;
  }
  const bool reads_gp = std::ranges::any_of(program.text, [](const isa::Statement& statement) {
    const isa::Instruction& instruction = statement.instruction;
    const isa::Form& form = isa::form_of(instruction.op);
    const bool is_general = !form.has(isa::Operand::Fs) && !form.has(isa::Operand::Ft);
    return is_general && (instruction.s == isa::reg::gp || instruction.t == isa::reg::gp);
  });
  return reads_gp ? layout.global_pointer : layout.data_base;
}

std::optional<StatedDisplay> complete(const isa::Program& program, const Block& block) {
  DisplayClaims claims = block.claims;
  std::string assumed;
  const auto assume = [&](std::string_view what, const DisplayClaims& values) {
    assumed += fmt::format("{}{}", assumed.empty() ? "; assumed: " : ", ", what);
    claims.add(values);
  };
  // Where only one side is given, things are square.
  claims.add({claims.unit_height, claims.unit_width, claims.height, claims.width});
  if (!claims.base) assume("base", {.base = likeliest_base(program)});
  // MARS's own unit and size would run from $gp into the program's data.
  const bool at_gp = claims.base == program.layout().global_pointer;
  const isa::Display usual =
      at_gp ? isa::Display() : isa::Display{mars_unit, mars_unit, mars_width, mars_height};
  if (claims.unit_width == 0) assume("unit", {usual.unit_width, usual.unit_height});
  if (claims.width == 0) assume("size", {.width = usual.width, .height = usual.height});

  isa::Display display{claims.unit_width, claims.unit_height, claims.width, claims.height,
                       *claims.base};
  // Some fill in the five-line form the wrong way round.
  if (display.unit_width > display.width && display.unit_height > display.height) {
    display = {display.width, display.height, display.unit_width, display.unit_height,
               display.base};
  }
  if (!display.is_valid()) return std::nullopt;
  return StatedDisplay{display, fmt::format("{}:{}{}", program.files[block.start.file].path,
                                            block.start.line, assumed)};
}

}  // namespace

std::optional<StatedDisplay> find_display(const isa::Program& program) {
  Block best;
  size_t searched = 0;
  for (uint32_t file = 0; file < program.files.size(); ++file) {
    Block block;
    std::string_view rest = program.files[file].text;
    for (uint32_t number = 1; !rest.empty() && best.claims.count() < 5; ++number) {
      const std::string_view line = take_line(rest);
      const size_t hash = line.find('#');
      if (hash == std::string_view::npos) continue;
      searched += line.size() - hash;
      if (searched > limits::display_comment_bytes) break;
      const DisplayClaims claims = read_claims(line.substr(hash), program.layout());
      if (claims.count() == 0) continue;
      if (block.last_line == 0 || number - block.last_line > widest_gap) {
        block = {.start = {file, number}};
      }
      block.claims.add(claims);
      block.last_line = number;
      if (block.claims.count() > best.claims.count() && is_convincing(block.claims)) best = block;
    }
  }
  return best.last_line != 0 ? complete(program, best) : std::nullopt;
}

}  // namespace marsc::frontend
