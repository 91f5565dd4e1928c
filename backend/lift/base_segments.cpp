// Guesses where each base register points, from how the program treats $sp.
#include "backend/lift/instruction_lifter.h"
#include "isa/registers.h"

namespace marsc::backend {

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

}  // namespace marsc::backend
