#include "inspect/calls/call_stack.h"

#include <utility>

#include "isa/registers.h"
#include "runtime/explain/flow/graph.h"

namespace marsc::inspect {
namespace {

using isa::Op;
using Kind = OpenCall::Kind;

// Twice as many as the stack has words, so only calls that lower $sp for nothing come so far.
constexpr size_t deepest = 2 << 20;

}  // namespace

CallStack::CallStack(const isa::Program& program, uint32_t pc, std::span<const OpenCall> open)
    : program_(program), facts_(program.text.size() + 1), running_(program.text.size()), pc_(pc) {
  for (const isa::Statement& statement : program.text) {
    const isa::Instruction& instruction = statement.instruction;
    if (runtime::flow::is_call(instruction) && runtime::flow::names_target(instruction)) {
      facts_[statement_index(program, instruction.target())].is_routine = true;
    }
  }
  facts_.back().is_routine = false;
  push({Kind::Start, program.entry, nullptr});
  for (const OpenCall& call : open) push(call);
}

const isa::Statement* CallStack::statement(size_t index) const {
  return index < program_.text.size() ? &program_.text[index] : nullptr;
}

void CallStack::push(const OpenCall& call) {
  const bool can_return = call.kind == Kind::Call && call.site != nullptr;
  shadowed_.push_back(
      can_return ? std::exchange(facts_[call.site - program_.text.data()].open_at, calls_.size())
                 : 0);
  calls_.push_back(call);
}

void CallStack::unwind_to(size_t depth, uint64_t step) {
  while (calls_.size() > depth) {
    leaving(step);
    if (const OpenCall& call = calls_.back(); call.kind == Kind::Call && call.site != nullptr) {
      facts_[call.site - program_.text.data()].open_at = shadowed_.back();
    }
    calls_.pop_back();
    shadowed_.pop_back();
  }
}

bool CallStack::before(const runtime::Machine& machine, const isa::Instruction& /*instruction*/) {
  if (came_from_) arrive(machine.steps, *std::exchange(came_from_, std::nullopt));
  if (machine.pc != pc_ && machine.pc == program_.layout().exception_handler) [[unlikely]] {
    delayed_ = {};
    if (calls_.back().kind == Kind::Exception) unwind_to(calls_.size() - 1, machine.steps);
    push({Kind::Exception, machine.pc, program_.statement_at(pc_), 0, machine.steps});
    entered();
  }
  pc_ = machine.pc;
  running_ = statement_index(program_, pc_);
  facts_[running_].era = calls_.size() == 1 ? era_ : 0;
  return true;
}

void CallStack::after(const runtime::Machine& machine, const isa::Instruction& instruction) {
  const bool jumped = machine.pc != pc_ + 4;
  const bool left_kernel = program_.layout().kernel_text.contains(pc_) && jumped &&
                           !program_.layout().kernel_text.contains(machine.pc);
  pc_ = machine.pc;
  Transfer transfer{instruction.op, running_};
  if (program_.settings.delayed_branching && instruction.op != Op::Eret) {
    transfer = std::exchange(delayed_, transfer);
  }
  switch (transfer.op) {
    case Op::Bltzal:
    case Op::Bgezal:
      if (!jumped) break;
      [[fallthrough]];
    case Op::Jal:
    case Op::Jalr:
    case Op::JalrRa: return call(machine, transfer.from);
    case Op::Jr:
      if (!left_kernel && return_to(machine)) return;
      if (calls_.size() == 1 && instruction.s == isa::reg::ra) ++era_;
      if (!left_kernel) break;
      [[fallthrough]];
    case Op::Eret:
      for (size_t depth = calls_.size() - 1; depth > 0; --depth) {
        if (calls_[depth].kind == Kind::Exception) return unwind_to(depth, machine.steps);
      }
      break;
    default: break;
  }
  if (jumped || facts_[std::min(running_ + 1, facts_.size() - 1)].is_routine) {
    came_from_ = transfer.from;
  }
}

void CallStack::call(const runtime::Machine& machine, size_t from) {
  const uint32_t sp = machine.registers().general[isa::reg::sp];
  const uint32_t earlier = facts_[from].open_at;
  if (earlier != 0 && (sp >= calls_[earlier].sp || calls_.size() > deepest)) {
    unwind_to(earlier, machine.steps);
  }
  if (calls_.size() > 2 * deepest) return;
  push({Kind::Call, machine.pc, statement(from), sp, machine.steps});
  entered();
}

bool CallStack::return_to(const runtime::Machine& machine) {
  const uint32_t site = machine.pc - (program_.settings.delayed_branching ? 8 : 4);
  const uint32_t depth = facts_[statement_index(program_, site)].open_at;
  if (depth != 0) unwind_to(depth, machine.steps);
  return depth != 0;
}

void CallStack::arrive(uint64_t step, size_t from) {
  const size_t index = statement_index(program_, pc_);
  if (!facts_[index].is_routine) {
    if (facts_[index].era == era_) unwind_to(1, step);
    return;
  }
  // Routines that jump to each other in a ring are no deeper for it.
  for (size_t depth = calls_.size() - 1;; --depth) {
    if (calls_[depth].routine == pc_) return unwind_to(depth + 1, step);
    if (calls_[depth].kind != Kind::Jump) break;
  }
  push({Kind::Jump, pc_, statement(from), 0, step});
  entered();
}

}  // namespace marsc::inspect
