#include "runtime/explain/scene.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/syscalls.h"
#include "runtime/explain/words.h"

namespace marsc::runtime {
namespace {

namespace reg = isa::reg;

bool is_unchanged(const Machine& machine, const isa::Statement& statement) {
  return machine.word_at(statement.address) == statement.word();
}

bool text_is_unchanged(const isa::Program& program, const Machine& machine) {
  return !program.settings.self_modifying ||
         std::ranges::all_of(program.text,
                             [&](const auto& each) { return is_unchanged(machine, each); });
}

}  // namespace

Scene::Scene(const isa::Program& program, const Machine& machine, uint32_t pc, flow::Moment moment)
    : program(program),
      machine(machine),
      statement(program.statement_at(pc)),
      graph(program, text_is_unchanged(program, machine)) {
  if (statement != nullptr && !is_unchanged(machine, *statement)) statement = nullptr;
  if (statement == nullptr) return;
  stack = flow::unwind(graph, machine, *statement, moment);
  if (moment == flow::Moment::After) return;

  operands = isa::operands_shown(program, pc);
  if (statement->instruction.op != isa::Op::Syscall) return;
  if (const isa::Syscall* service = isa::find_syscall(machine.registers().general[reg::v0])) {
    operands |= service->reads;
  }
}

isa::Instruction Scene::instruction() const {
  return statement != nullptr ? statement->instruction : isa::Instruction();
}

std::optional<uint32_t> Scene::general(uint8_t r) const {
  const bool is_exact =
      operands[r] || r == reg::zero || r == reg::sp || r == reg::fp || r == reg::ra;
  return is_exact ? std::optional(machine.registers().general[r]) : std::nullopt;
}

std::vector<flow::Writer> Scene::last_writers(uint8_t r) const {
  if (statement == nullptr || r == reg::zero) return {};
  return flow::last_writers(graph, stack, *statement, r);
}

flow::Origins Scene::origins_of(uint8_t r) const {
  if (statement == nullptr || r == reg::zero) return {};
  return flow::origins_of(graph, stack, *statement, r);
}

std::string Scene::line_words(const isa::Statement& other) const {
  const isa::SourceLine line = line_of(other);
  const bool same_file = statement != nullptr && statement->source.file == line.file &&
                         line_of(*statement).file == line.file;
  return fmt::format("line {}{}", line.line,
                     same_file ? "" : " of " + program.files[line.file].path);
}

std::string Scene::routine_words(uint32_t entry) const {
  return fmt::format("'{}'", routine_name(program, entry));
}

}  // namespace marsc::runtime
