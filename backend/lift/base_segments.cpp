// Guesses where each base register points, from how the program treats $sp and the devices.
#include <cstring>

#include "backend/lift/instruction_lifter.h"
#include "isa/register_use.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

// Judged by the first instruction of the text that reads it.
bool is_used_as_mask(std::span<const isa::Statement> text, uint8_t number) {
  constexpr size_t lookahead = 200;
  for (const isa::Statement& statement : text.first(std::min(text.size(), lookahead))) {
    const isa::Instruction& in = statement.instruction;
    if (isa::reads(in)[number]) return in.op == isa::Op::And || in.op == isa::Op::Or;
  }
  return false;
}

}  // namespace

BaseSegments guess_base_segments(const isa::Program& program) {
  using isa::Operand;
  using isa::reg::fp;
  using isa::reg::sp;

  // feeds[r] holds the registers that some instruction computes from r.
  std::array<ir::RegisterSet, 32> feeds;
  bool stack_moves = false;
  for (const isa::Statement& statement : program.text) {
    const isa::Instruction& in = statement.instruction;
    const isa::Form& form = isa::form_of(in.op);
    stack_moves |= in.op == isa::Op::Lw && in.t == sp;
    const bool has_rd = form.has(Operand::Rd);
    if (!has_rd && !form.has(Operand::Signed16) && !form.has(Operand::Unsigned16)) continue;
    const uint8_t target = has_rd ? in.d : in.t;
    const ir::RegisterSet sources = {in.s, has_rd ? in.t : in.s};
    for (ir::Variable source : sources) feeds[source].add(target);
    stack_moves |= target == sp && !sources.contains(sp) && !sources.contains(fp);
  }

  const bool has_frames = feeds[sp].contains(fp);
  const ir::RegisterSet copies = has_frames ? feeds[sp] | feeds[fp] : feeds[sp];
  BaseSegments segments;
  segments.fill((copies - ir::RegisterSet{sp, fp}).empty() ? ir::Segments::Data
                                                           : ir::Segments::DataOrStack);
  segments[isa::reg::gp] = ir::Segments::Data;
  segments[sp] = stack_moves ? ir::Segments::StackOrData : ir::Segments::Stack;
  if (has_frames) segments[fp] = ir::Segments::StackOrData;
  return segments;
}

// `lw $t0, 0xffff0000` does not count, since the address goes no further than $at.
bool guess_points_at_devices(const isa::Program& program) {
  constexpr uint32_t device_bytes = 32;
  const uint32_t devices = program.layout().devices.first;
  if (devices % 0x10000 != 0) return true;  // any small number may be one
  for (size_t index = 0; index + 1 < program.text.size(); ++index) {
    const isa::Instruction& in = program.text[index].instruction;
    const isa::Instruction& next = program.text[index + 1].instruction;
    if (in.op != isa::Op::Lui || static_cast<uint32_t>(in.immediate) << 16 != devices) continue;
    const bool completes = next.op == isa::Op::Ori && next.s == in.t;
    if (completes ? static_cast<uint32_t>(next.immediate) >= device_bytes : in.t == isa::reg::at) {
      continue;
    }
    const size_t after = index + (completes ? 2 : 1);
    if (!is_used_as_mask(std::span(program.text).subspan(after), completes ? next.t : in.t))
      return true;
  }
  for (const isa::DataChunk& chunk : program.data) {
    for (size_t offset = -chunk.address % 4; offset + 4 <= chunk.bytes.size(); offset += 4) {
      uint32_t word = 0;
      std::memcpy(&word, &chunk.bytes[offset], sizeof word);
      if (word - devices < device_bytes) return true;
    }
  }
  return false;
}

}  // namespace marsc::backend
