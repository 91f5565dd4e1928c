#include "inspect/checks/conventions.h"

#include "isa/registers.h"
#include "runtime/explain/flow/graph.h"

namespace marsc::inspect {

// Any number will do for a random stream, so many programs leave it to chance.
uint64_t arguments_of(const isa::Syscall& service) {
  const bool takes_stream = service.name.find("random") != std::string_view::npos;
  return takes_stream ? service.reads & ~uint64_t{only(isa::reg::a0)} : service.reads;
}

bool pops_result(const isa::Program& program, uint32_t link, uint32_t bytes) {
  constexpr uint32_t most_steps = 16;
  uint32_t popped = 0;
  for (uint32_t steps = 0; steps < most_steps; ++steps) {
    const isa::Statement* statement = program.statement_at(link + 4 * steps);
    if (statement == nullptr) break;
    const isa::Instruction& i = statement->instruction;
    if (runtime::flow::is_jump(i)) break;
    if (i.s != isa::reg::sp) continue;
    if (i.op == isa::Op::Addi || i.op == isa::Op::Addiu) {
      if (i.t == isa::reg::sp) popped += i.immediate;
    } else if (isa::form_of(i.op).has(isa::Operand::Base) && isa::form_of(i.op).writes != 0) {
      // Some push by storing at $sp and then moving it.
      if (popped + i.immediate <= bytes) return i.t != isa::reg::ra;
    }
  }
  return false;
}

}  // namespace marsc::inspect
