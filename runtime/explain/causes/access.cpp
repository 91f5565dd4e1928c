#include "runtime/explain/causes/access.h"

namespace marsc::runtime {
namespace {

using flow::Writer;
using isa::Op;
namespace reg = isa::reg;

uint32_t size_of(Op op) {
  if (op == Op::Ldc1 || op == Op::Sdc1) return 8;
  if (op == Op::Lh || op == Op::Lhu || op == Op::Sh) return 2;
  const bool is_word = op == Op::Lw || op == Op::Ll || op == Op::Lwc1 || op == Op::Sw ||
                       op == Op::Sc || op == Op::Swc1;
  return is_word ? 4 : 1;
}

Term term_of(const Scene& scene, const Writer& writer) {
  if (writer.kind == Writer::Kind::Start && writer.written == reg::gp) {
    return {writer, scene.program.layout().global_pointer};
  }
  if (writer.kind != Writer::Kind::Statement) return {writer};
  const isa::Statement& statement = *writer.statement;
  const flow::Value result = flow::line_after(statement).registers[writer.written];
  if (result.is_constant()) return {writer, result.offset};
  const flow::Value address = flow::line_before(statement).address_of(statement.instruction);
  const Op op = statement.instruction.op;
  const bool is_byte = op == Op::Lb || op == Op::Lbu;
  if ((op != Op::Lw && !is_byte) || !address.is_constant()) return {writer};
  const isa::Symbol* variable = label_at(scene.program, address.offset);
  const std::optional<uint32_t> word = scene.machine.word_at(address.offset & ~3U);
  if (variable == nullptr || !word) return {writer};
  return {writer, is_byte ? *word >> address.offset % 4 * 8 & 0xff : *word, variable};
}

// The register in which the service was given that very address.
std::optional<uint8_t> pointer_argument(const Scene& scene, uint32_t address) {
  const std::string_view service = isa::find_syscall(*scene.general(reg::v0))->name;
  const bool takes_descriptor = service == "read_file" || service == "write_file";
  if (!takes_descriptor && scene.general(reg::a0) == address) return reg::a0;
  const bool points_twice = service.starts_with("string_");
  if ((takes_descriptor || points_twice) && scene.general(reg::a1) == address) return reg::a1;
  return std::nullopt;
}

std::optional<uint32_t> starting_address(const Access& access) {
  if (access.offset != 0 && label_at(access.program(), access.offset) != nullptr) {
    return access.offset;
  }
  std::optional<uint32_t> start;
  for (const Term& term : access.terms) {
    if (!term.value || !access.layout().data.contains(*term.value)) continue;
    if (start && start != term.value) return std::nullopt;
    start = term.value;
  }
  return start;
}

}  // namespace

Access access_of(const Scene& scene, const Fault& fault) {
  const isa::Instruction i = scene.instruction();
  Access access = {scene, fault.address, fault.cause == cause::load, size_of(i.op)};
  if (access.is_syscall()) {
    access.base = pointer_argument(scene, fault.address);
  } else if (scene.statement != nullptr) {
    const flow::Value written = flow::line_before(*scene.statement).address_of(i);
    if (written.is_known()) access.base = written.base;
    access.offset = written.offset;
  }
  if (access.base) access.origins = scene.origins_of(*access.base);
  for (const Writer& writer : access.origins.sources) {
    access.terms.push_back(term_of(scene, writer));
  }
  access.start = starting_address(access);
  return access;
}

std::string first_advice(const Access& access, std::initializer_list<Rule> rules) {
  for (const Rule rule : rules) {
    if (std::string advice = rule(access); !advice.empty()) return advice;
  }
  return "";
}

}  // namespace marsc::runtime
