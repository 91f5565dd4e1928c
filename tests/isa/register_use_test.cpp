// Holds each row of the instruction table to the registers that the interpreter really uses.
#include <doctest/doctest.h>

#include <bit>
#include <random>

#include "isa/register_use.h"
#include "runtime/engine/session.h"
#include "tests/runtime/scripted_world.h"

namespace marsc::test {
namespace {

using isa::Operand;
using isa::RegisterSet;
using Words = std::array<uint32_t, isa::register_bit::count>;

constexpr isa::MemoryLayout layout = isa::memory_layout(isa::Layout::Default);
constexpr int trials = 400;

int32_t sample_operand(Operand operand) {
  switch (operand) {
    case Operand::Rd:
    case Operand::Fd: return 8;
    case Operand::Rs:
    case Operand::Base:
    case Operand::Fs: return 10;
    case Operand::Rt:
    case Operand::Ft: return 12;
    case Operand::Cop0: return isa::cop0::cause;
    case Operand::FlagIn: return 3;
    case Operand::FlagOut: return 5;
    case Operand::Offset: return 0;
    case Operand::BranchTarget:
    case Operand::JumpTarget: return layout.text.first + 64;
    default: return 1;
  }
}

isa::Program program_with(const isa::Form& form) {
  isa::Instruction instruction = {.op = form.op};
  for (const Operand each : form.operands()) set_operand(instruction, each, sample_operand(each));
  isa::Program program;
  program.entry = layout.text.first;
  program.text.push_back({instruction, program.entry, 0, {}, {}});
  return program;
}

struct Effect {
  Words registers;
  std::array<uint32_t, 6> others;  // the next pc, whether it faulted, and memory

  bool faulted() const { return others[1] != 0; }
  bool same_as(const Effect& other, const RegisterSet& compared) const {
    for (size_t r = 0; r < registers.size() && !faulted(); ++r) {
      if (compared[r] && registers[r] != other.registers[r]) return false;
    }
    return others == other.others;
  }
};

class Bench {
 public:
  explicit Bench(const isa::Form& form) : program_(program_with(form)) {}

  const isa::Instruction& instruction() const { return program_.text[0].instruction; }

  // From few values, so that operands are often equal. Some are addresses, and some are the high
  // words of doubles whose low words count.
  Words with_new_values(Words words, const RegisterSet& changed) {
    constexpr uint32_t data = layout.data_base;
    constexpr uint32_t values[] = {0,          1,    2,        0xffffffff, 0x3fc00000,
                                   0x41d00000, data, data + 1, data + 8};
    for (size_t r = 1; r < words.size(); ++r) {
      const bool is_flag = r >= isa::register_bit::flags && r < isa::register_bit::cop0;
      if (changed[r]) words[r] = values[random_() % (is_flag ? 2 : std::size(values))];
    }
    return words;
  }

  Effect run(const Words& registers) {
    runtime::Machine& machine = session_.machine();
    machine.registers() = std::bit_cast<abi::Registers>(registers);
    machine.pc = program_.entry;
    for (uint32_t i = 0; i < 4; ++i) machine.store(layout.data_base + 4 * i, 4, 0x12345678 << i);
    session_.progress() = {};
    session_.advance(1);
    Effect effect = {std::bit_cast<Words>(machine.registers()),
                     {machine.pc, session_.progress().ended}};
    for (uint32_t i = 0; i < 4; ++i)
      effect.others[2 + i] = machine.load(layout.data_base + 4 * i, 4);
    return effect;
  }

 private:
  isa::Program program_;
  ScriptedWorld world_;
  runtime::Session session_{program_, {.has_devices = false}, world_};
  std::mt19937 random_;
};

}  // namespace

TEST_CASE("each form reads and writes just the registers that its row says") {
  for (const isa::Form& form : isa::all_forms()) {
    Bench bench(form);
    const RegisterSet reads = isa::reads(bench.instruction());
    const RegisterSet writes = isa::writes(bench.instruction());
    RegisterSet seen_read, seen_written;
    bool reads_others = false;
    for (int trial = 0; trial < trials; ++trial) {
      const Words before = bench.with_new_values({}, RegisterSet().set());
      const Effect effect = bench.run(before);
      reads_others |= !effect.same_as(bench.run(bench.with_new_values(before, ~reads)), writes);
      for (size_t r = 0; r < before.size(); ++r) {
        if (!effect.faulted() && effect.registers[r] != before[r]) seen_written[r] = true;
        if (!reads[r] || seen_read[r]) continue;
        const Words other = bench.with_new_values(before, RegisterSet().set(r));
        seen_read[r] = !effect.same_as(bench.run(other), writes);
      }
    }
    CAPTURE(disassemble(bench.instruction()));
    CHECK_FALSE(reads_others);
    CHECK(seen_read.to_string() == reads.to_string());
    CHECK(seen_written.to_string() == writes.to_string());
  }
}

}  // namespace marsc::test
