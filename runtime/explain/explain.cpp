#include "runtime/explain/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "isa/registers.h"
#include "support/java_numbers.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

using isa::Op;

// An access this close beyond the end of a segment probably ran out of it.
constexpr uint32_t nearby = 1 << 16;
constexpr const char* underflow_advice = "More was added to $sp than was ever subtracted.";

Op op_at(const isa::Program& program, uint32_t address) {
  const isa::Statement* statement = program.statement_at(address);
  return statement != nullptr ? statement->instruction.op : Op::Nop;
}

// Data has no sizes, so a label is taken to reach to the next one, or to the heap.
std::string address_with_label(const isa::Program& program, uint32_t address) {
  std::string number = fmt::format("{:#010x}", address);
  const isa::Symbol* symbol = program.symbol_at_or_before(address);
  if (symbol == nullptr) return number;
  const isa::MemoryLayout& layout = program.layout();
  const uint32_t offset = address - symbol->address;
  const bool same_segment = std::ranges::any_of(
      std::array{layout.text, layout.data, layout.kernel_text, layout.kernel_data},
      [&](auto range) { return range.contains(address) && range.contains(symbol->address); });
  const bool in_heap = address >= layout.heap_base && symbol->address < layout.heap_base;
  if (!same_segment || in_heap) return number;
  if (offset == 0) return fmt::format("{} ('{}')", number, symbol->name);
  return fmt::format("{} ('{}' + {})", number, symbol->name, offset);
}

std::string access_words(const isa::Program& program, const Fault& fault) {
  const bool loads = fault.cause == cause::load;
  if (op_at(program, fault.pc) != Op::Syscall) return loads ? "load from" : "store to";
  return loads ? "the syscall read from" : "the syscall wrote to";
}

Explanation explain_misaligned(const isa::Program& program, const Fault& fault) {
  const Op op = op_at(program, fault.pc);
  const bool half = op == Op::Lh || op == Op::Lhu || op == Op::Sh;
  const uint32_t size = op == Op::Ldc1 || op == Op::Sdc1 ? 8 : half ? 2 : 4;
  const std::string where = address_with_label(program, fault.address);
  Explanation explanation = {fmt::format("misaligned {} {}, which is not a multiple of {}",
                                         access_words(program, fault), where, size)};
  const isa::Symbol* symbol = program.symbol_at_or_before(fault.address);
  const bool labelled = symbol != nullptr && where.ends_with(')');
  if (labelled && symbol->address % size != 0) {
    explanation.advice =
        fmt::format("Strings and `.space` are not aligned. Put `.align {}` before '{}'.",
                    std::countr_zero(size), symbol->name);
  } else if (size == 8 && fault.address > program.layout().heap_base && !labelled) {
    explanation.advice =
        "$sp starts at a multiple of 4 only. Round it down with `andi $sp, $sp, -8`.";
  } else {
    explanation.advice = fmt::format(
        "An index must be multiplied by {} to make an offset. For single bytes, use lb and sb.",
        size);
  }
  return explanation;
}

Explanation explain_out_of_range(const isa::Program& program, const Fault& fault) {
  const isa::MemoryLayout& layout = program.layout();
  const uint32_t address = fault.address;
  const std::string access = fmt::format("{} {:#010x}", access_words(program, fault), address);
  const std::string invalid = access + ", which is not a valid address";
  if (layout.stack.first != layout.data.first && layout.stack.first - address <= nearby) {
    return {
        "stack overflow: " + access + ", below the 4 MiB of stack",
        "Look for recursion that never ends, or for a function or loop that lowers $sp and does "
        "not raise it again."};
  }
  if (address < nearby) {
    return {invalid,
            "The register holds a small number or nothing, not an address. `la` loads the address "
            "of a label; `lw` loads the value there."};
  }
  if (address - layout.data.last <= nearby) {
    return {access + ", past the end of the data segment and heap",
            "A loop has probably missed its end."};
  }
  if (layout.data.first - address <= nearby) {
    return {access + ", just below the data segment",
            "An index or a coordinate has probably gone negative."};
  }
  return {invalid, fmt::format("Data lies from {:#010x} to {:#010x}, and the stack below {:#010x}.",
                               layout.data.first, layout.data.last, layout.stack_base)};
}

Explanation explain_text_access(const isa::Program& program, const Fault& fault) {
  const isa::MemoryLayout& layout = program.layout();
  const std::string access = fmt::format("{} {}", access_words(program, fault),
                                         address_with_label(program, fault.address));
  const isa::Statement* statement = program.statement_at(fault.pc);
  if (statement != nullptr && statement->instruction.s == isa::reg::sp) {
    return {fmt::format("stack underflow: {} {:#010x}, above the top of the stack",
                        access_words(program, fault), fault.address),
            underflow_advice};
  }
  if (layout.kernel_text.contains(fault.address) || !program.statement_at(fault.address & ~3U)) {
    return {access + ", which is in a text segment, where only instructions may be",
            "The register may hold a value, such as a colour, in place of an address."};
  }
  return {access + ", which holds an instruction, not data",
          "Variables belong after `.data`. To read or change code, use --self-modifying."};
}

Explanation explain_overflow(const isa::Program& program, const Fault& fault) {
  const isa::Statement* statement = program.statement_at(fault.pc);
  if (statement != nullptr && statement->instruction.s == isa::reg::sp) {
    return {"stack underflow: $sp has risen above the top of the stack", underflow_advice};
  }
  const bool subtracts = op_at(program, fault.pc) == Op::Sub;
  return {fmt::format("arithmetic overflow: the {} does not fit in a signed 32-bit word",
                      subtracts ? "difference" : "sum"),
          subtracts ? "If it is meant to wrap around, use subu."
                    : "If it is meant to wrap around, use addu or addiu."};
}

// The checked forms of div, rem and mulo expand to code with a `break` in it.
Explanation explain_break(const isa::Program& program, const Fault& fault) {
  const isa::Statement* statement = program.statement_at(fault.pc);
  if (statement == nullptr || statement->part == 0) return {"the program ran a `break`"};
  const Op next = op_at(program, fault.pc + 4);
  if (next == Op::Div || next == Op::Divu) return {"division by zero"};
  return {"arithmetic overflow: the product does not fit in 32 bits",
          "If it is meant to wrap around, use mul."};
}

Explanation explain_bad_jump(const isa::Program& program, const Fault& fault) {
  if (fault.address == 0) {
    return {"the program jumped to address 0, probably because `main` returned instead of exiting",
            "Nothing calls `main` in MARS, so $ra starts as 0. End with `li $v0, 10` and "
            "`syscall`, and see that no function is entered without `jal`."};
  }
  const std::string target = address_with_label(program, fault.address);
  if (program.layout().text.contains(fault.address)) {
    return {fmt::format("the program jumped to {}, which is not a multiple of 4", target)};
  }
  return {
      fmt::format("the program jumped to {}, where there is no code", target),
      target.ends_with(')')
          ? "That label is in a data segment. Is a `.text` missing before it?"
          : "If this was `jr $ra`, see that $ra is restored from the place where it was saved."};
}

std::string quoted_line(const isa::Program& program, isa::SourceLine source) {
  constexpr size_t longest = 200;
  const std::string_view text = java::trim(program.line_text(source));
  return fmt::format("{:>5} | {}\n", source.line, printable_line(text.substr(0, longest)));
}

}  // namespace

Explanation explain(const isa::Program& program, const Fault& fault) {
  switch (fault.kind) {
    case FaultKind::Misaligned: return explain_misaligned(program, fault);
    case FaultKind::OutOfRange: return explain_out_of_range(program, fault);
    case FaultKind::TextAccess: return explain_text_access(program, fault);
    case FaultKind::Overflow: return explain_overflow(program, fault);
    case FaultKind::Break: return explain_break(program, fault);
    case FaultKind::BadJump: return explain_bad_jump(program, fault);
    case FaultKind::Trap: return {"the condition of a trap instruction was met"};
    case FaultKind::UndefinedInstruction: return {fault.mars_message};
    case FaultKind::OddRegister:
      return {"a double is in an odd-numbered register",
              "A double takes two registers, and is named by the even one: $f0, $f2, $f4 ..."};
    case FaultKind::Syscall:
    case FaultKind::FatalSyscall: break;
  }
  const size_t end = fault.explanation.find('\n');
  return {fault.explanation.substr(0, end),
          end == std::string::npos ? "" : fault.explanation.substr(end + 1)};
}

std::string place_of(const isa::Program& program, isa::SourceLine source) {
  return fmt::format("{}:{}", printable_line(program.files[source.file].path), source.line);
}

std::string describe_fault(const isa::Program& program, const Fault& fault, bool colour) {
  const auto paint = [colour](const char* style, const std::string& text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
  };
  const auto [cause, advice] = explain(program, fault);
  const isa::Statement* statement = program.statement_at(fault.pc);
  const bool placed = statement != nullptr && statement->source.line != 0;

  std::string text = placed ? paint("1", place_of(program, statement->source) + ": ") : "";
  text += paint("1;31", "run-time error: ") + paint("1", printable_line(cause));
  if (!placed && fault.kind != FaultKind::BadJump) text += fmt::format(" at {:#010x}", fault.pc);
  text += '\n';
  if (placed) text += quoted_line(program, statement->source);
  if (placed && statement->macro_call.line != 0) {
    text += paint("1", place_of(program, statement->macro_call) + ": ") + paint("1;36", "note: ");
    text += "in the macro called here\n" + quoted_line(program, statement->macro_call);
  }
  if (!advice.empty()) text += paint("1;36", "help: ") + printable_line(advice) + '\n';
  return text;
}

}  // namespace marsc::runtime
