#include "isa/register_use.h"

#include "isa/program.h"

namespace marsc::isa {
namespace {

RegisterSet registers_in(uint32_t uses, const Instruction& i) {
  namespace bit = register_bit;
  RegisterSet set;
  const auto add = [&](use::Use which, size_t number) {
    if ((uses & which) != 0) set[number] = true;
  };
  // A double in an odd register is a fault, and has no second half.
  const auto add_floating = [&](use::Use single, use::Use pair, uint8_t number) {
    add(single, bit::floating + number);
    add(pair, bit::floating + number);
    add(pair, bit::floating + (number | 1));
  };
  add(use::D, i.d);
  add(use::S, i.s);
  add(use::T, i.t);
  add_floating(use::Sd, use::Dd, i.d);
  add_floating(use::Ss, use::Ds, i.s);
  add_floating(use::St, use::Dt, i.t);
  // Flags 8 to 31 read as flag 0, and ignore writes (Coprocessor1).
  add(use::Flag, bit::flags + (i.t < condition_flag_count ? i.t : 0));
  if (i.d < condition_flag_count) add(use::NewFlag, bit::flags + i.d);
  if (cop0::exists(i.d)) add(use::C0, bit::cop0 + i.d);
  add(use::Hi, bit::hi);
  add(use::Lo, bit::lo);
  add(use::V0, reg::v0);
  add(use::Ra, reg::ra);
  add(use::Status, bit::cop0 + cop0::status);
  add(use::Epc, bit::cop0 + cop0::epc);
  set[reg::zero] = false;
  return set;
}

// What the line of `stop` reads and has not overwritten on the way to it.
RegisterSet inputs_of_line(const Program& program, const Statement* stop) {
  const Statement* const end = program.text.data() + program.text.size();
  const Statement* first = stop;
  while (first->part != 0 && first != program.text.data()) --first;

  RegisterSet inputs;
  RegisterSet written;
  for (const Statement* part = first; part == first || (part != end && part->part != 0); ++part) {
    if (part == stop) inputs &= ~written;
    inputs |= reads(part->instruction) & ~written;
    written |= writes(part->instruction);
  }
  return inputs;
}

}  // namespace

RegisterSet reads(const Instruction& instruction) {
  return registers_in(form_of(instruction.op).reads, instruction);
}

RegisterSet writes(const Instruction& instruction) {
  return registers_in(form_of(instruction.op).writes, instruction);
}

RegisterSet operands_shown(const Program& program, uint32_t pc) {
  constexpr RegisterSet general_and_floating(~(uint64_t{1} << reg::at));
  const Statement* stop = program.statement_at(pc);
  return stop != nullptr ? inputs_of_line(program, stop) & general_and_floating : RegisterSet();
}

RegisterSet registers_shown(const Program& program, uint32_t pc) {
  constexpr RegisterSet of_frames(1ULL << reg::sp | 1ULL << reg::fp | 1ULL << reg::ra);
  return operands_shown(program, pc) | of_frames;
}

}  // namespace marsc::isa
