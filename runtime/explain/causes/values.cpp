// Faults of arithmetic and of services, and where a bad value came from.
#include <fmt/core.h>

#include "isa/syscalls.h"
#include "runtime/explain/causes/causes.h"
#include "runtime/explain/words.h"

namespace marsc::runtime {

using flow::Writer;
using isa::Op;
namespace reg = isa::reg;

namespace {

std::string writer_words(const Scene& scene, const Writer& writer, uint32_t value) {
  const std::string name = register_name(writer.written);
  if (writer.kind == Writer::Kind::Start) {
    const bool is_unset = value == 0 && !scene.program.has_handler();
    return is_unset ? fmt::format("Nothing sets {} before this line.", name) : "";
  }
  const std::string line = scene.line_words(*writer.statement);
  const isa::Instruction& i = writer.statement->instruction;
  if (writer.kind == Writer::Kind::Call) {
    return fmt::format("The call{} on {} may have changed {}.",
                       flow::names_target(i) ? " of " + scene.routine_words(i.target()) : "", line,
                       name);
  }
  return fmt::format("{} was last set {}on {}.", name, i.op == Op::Syscall ? "by the syscall " : "",
                     line);
}

}  // namespace

std::string advice_on_register(const Scene& scene, uint8_t r, uint32_t value) {
  const std::vector<Writer> writers = scene.last_writers(r);
  if (writers.size() != 1) return "";
  std::string last = writer_words(scene, writers.front(), value);
  // If that line only copied it, say where from.
  const flow::Origins origins = scene.origins_of(r);
  if (origins.sources.size() != 1 || origins.is_sum || !origins.steps.empty()) return last;
  const Writer& source = origins.sources.front();
  if (source == writers.front() || source.kind != Writer::Kind::Statement) return last;
  return fmt::format("{} The value comes from {}.", last, scene.line_words(*source.statement));
}

Cause cause_of_overflow(const Scene& scene) {
  const isa::Instruction i = scene.instruction();
  const bool subtracts = i.op == Op::Sub;
  const bool raises_sp = i.s == reg::sp && isa::writes(i)[reg::sp] &&
                         scene.program.layout().stack.contains(*scene.general(reg::sp));
  const bool by_little = scene.operands.count() == 1;
  if (raises_sp && by_little) {
    return {"stack underflow: $sp would rise above the top of the stack",
            advice_on_stack_underflow(scene)};
  }
  Cause cause = {fmt::format("arithmetic overflow: the {} does not fit in a signed 32-bit word",
                             subtracts ? "difference" : "sum")};
  if (scene.statement != nullptr && !scene.operands[reg::sp]) {
    cause.advice =
        fmt::format("If it is meant to wrap around, use {}.", subtracts          ? "subu"
                                                              : i.op == Op::Addi ? "addiu"
                                                                                 : "addu");
  }
  return cause;
}

// The checked forms of div, rem and mulo expand to code with a `break` in it.
Cause cause_of_break(const Scene& scene) {
  if (scene.statement == nullptr || scene.statement->part == 0) {
    return {"the program ran a `break`"};
  }
  const isa::Statement* next = scene.program.statement_at(scene.statement->address + 4);
  if (next != nullptr && (next->instruction.op == Op::Div || next->instruction.op == Op::Divu)) {
    return {"division by zero", advice_on_register(scene, next->instruction.t, 0)};
  }
  return {"arithmetic overflow: the product does not fit in 32 bits",
          "If it is meant to wrap around, use mul."};
}

Cause cause_of_syscall_error(const Scene& scene, const Fault& fault) {
  const size_t end = fault.explanation.find('\n');
  Cause cause = {fault.explanation.substr(0, end),
                 end == std::string::npos ? "" : fault.explanation.substr(end + 1)};
  const std::optional<uint32_t> number = scene.general(reg::v0);
  if (number && isa::find_syscall(*number) == nullptr) {
    const std::string origin = advice_on_register(scene, reg::v0, *number);
    cause.advice = "$v0 chooses the service." + (origin.empty() ? "" : " " + origin);
  }
  return cause;
}

}  // namespace marsc::runtime
