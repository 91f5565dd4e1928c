// MARS starts at the first word of the text unless told otherwise, which surprises many.
#include "frontend/layout/entry_point.h"

#include <fmt/core.h>

#include "isa/registers.h"

namespace marsc::frontend {
namespace {

// Many programs put set-up code or a jump before `main` on purpose. What goes wrong is to put a
// function there, so this follows the code from the start to see if it returns before any call.
bool returns_before(const isa::Program& program, uint32_t main) {
  for (uint32_t address = program.layout().text.first; address < main;) {
    const isa::Statement* statement = program.statement_at(address);
    if (statement == nullptr) return false;
    const isa::Instruction& instruction = statement->instruction;
    if (instruction.op == isa::Op::Jr) return instruction.s == isa::reg::ra;
    if (instruction.op == isa::Op::Jal && instruction.target() == main) return false;
    const bool always_goes = instruction.op == isa::Op::J ||
                             (instruction.op == isa::Op::Bgez && instruction.s == isa::reg::zero);
    address = always_goes && instruction.target() > address ? instruction.target() : address + 4;
  }
  return false;
}

Diagnostic& warn_at(Context& context, Problem problem, const isa::Symbol& label) {
  const Line line = context.sources.line_at(label.source);
  const size_t start = std::min(line.text.find(label.name), line.text.size());
  return context.reporter.report(problem, line, line.text.substr(start, label.name.size()));
}

uint32_t start_address(Context& context, const Symbols& symbols, const isa::Program& program,
                       bool from_folder) {
  const uint32_t base = program.layout().text.first;
  const isa::Symbol* main = symbols.find_global("main");
  if (main == nullptr) main = symbols.find(0, "main");
  if (main == nullptr || !program.layout().text.contains(main->address)) return base;

  if (from_folder || (context.options.start_at_main && main->is_global)) return main->address;
  if (context.options.start_at_main && main->address != base) {
    warn_at(context, Problem::MainNotGlobal, *main).suggest("add '.globl main'");
  } else if (returns_before(program, main->address)) {
    warn_at(context, Problem::MainNotFirst, *main)
        .suggest(main->is_global
                     ? "use --start-at-main, or put 'j main' first"
                     : "put 'j main' first, or add '.globl main' and use --start-at-main");
  }
  return base;
}

}  // namespace

uint32_t choose_entry(Context& context, const Symbols& symbols, const isa::Program& program,
                      bool from_folder) {
  const uint32_t entry = start_address(context, symbols, program, from_folder);
  if (program.statement_at(entry) == nullptr) {
    context.reporter.report(Problem::NothingAtStart, {}, {}, fmt::format("{:#010x}", entry));
  }
  return entry;
}

}  // namespace marsc::frontend
