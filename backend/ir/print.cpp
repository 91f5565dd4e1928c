// Names variables, and prints the IR.
#include <fmt/core.h>

#include <utility>

#include "backend/ir/ir.h"
#include "isa/registers.h"

namespace marsc::ir {
namespace {

std::string to_string(const Statement& s, const Function& function) {
  using enum Statement::Kind;
  const std::string target = variable_name(s.target);
  const std::string a = s.a ? to_string(s.a) : "";
  const std::string b = s.b ? to_string(s.b) : "";
  const char* check = s.checked ? "checked " : "";
  switch (s.kind) {
    case Assign: return fmt::format("{} = {}", target, a);
    case CheckedAdd: return fmt::format("{} = checked {} + {}", target, a, b);
    case CheckedSub: return fmt::format("{} = checked {} - {}", target, a, b);
    case Load: return fmt::format("{} = {}load{} {}", target, check, s.size, a);
    case Store: return fmt::format("{}store{} {}, {}", check, s.size, a, b);
    case StoreTable:
      return fmt::format("table of {} at {} {}", function.tables[s.table].size(), a, b);
    case Scan: return fmt::format("{} = scan {} words at {}", target, b, a);
    case Guard: return "guard " + a;
    case GuardSpan: return fmt::format("guard {} bytes at {}", s.length, a);
    case GuardApart: return fmt::format("guard {} outside {} bytes at {}", a, s.length, b);
    case Syscall: return fmt::format("syscall {}", s.service ? s.service->name : "v0");
  }
  return {};
}

std::string to_string(const Terminator& terminator) {
  constexpr std::array names = {"jump", "branch", "call", "tail jump", "return", "leave", "halt"};
  std::string text = names.at(static_cast<size_t>(terminator.kind));
  if (terminator.value) text += " " + to_string(terminator.value);
  for (BlockId successor : terminator.successors) text += fmt::format(" b{}", successor);
  return text;
}

}  // namespace

std::string variable_name(Variable v) {
  if (v < var::general_count) return std::string(isa::register_names[v]);
  if (var::is_single(v)) return fmt::format("f{}", v - var::first_single);
  if (var::is_double(v)) return fmt::format("d{}", (v - var::first_double) * 2);
  if (var::is_cell(v)) return fmt::format("cell{}", v - var::first_cell);
  switch (v) {
    case var::hi: return "hi";
    case var::lo: return "lo";
    case var::first_cop0 + isa::cop0::bad_address: return "bad_address";
    case var::first_cop0 + isa::cop0::status: return "status";
    case var::first_cop0 + isa::cop0::cause: return "cause";
    case var::first_cop0 + isa::cop0::epc: return "epc";
    case var::scratch: return "scratch";
    case var::delayed_branch: return "delayed_branch";
    case var::iteration: return "iteration";
    default: break;
  }
  if (v < var::first_cop0) return fmt::format("flag{}", v - var::first_flag);
  if (v < var::first_double) return fmt::format("cop0_{}", v - var::first_cop0);
  return fmt::format("tmp{}", v - var::first_temporary);
}

std::string to_string(Value value) {
  if (const auto number = value.constant()) {
    return std::abs(*number) < 0x10000 ? std::to_string(*number) : fmt::format("{:#x}", *number);
  }
  if (const auto variable = value.variable()) return variable_name(*variable);
  std::string text(op_name(value->op));
  const char* separator = "(";
  for (Value operand : value->operands())
    text += std::exchange(separator, ", ") + to_string(operand);
  return text + ")";
}

std::string to_string(const Function& function) {
  constexpr std::array versions = {"", ", loop guard", ", fast", ", fallback"};
  std::string text = fmt::format("function {}\n", function.name);
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    text += fmt::format("b{} at {:#x}: {} steps{}{}{}\n", id, block.address, block.steps,
                        block.is_entry ? ", entry" : "", block.tests_deadline ? ", deadline" : "",
                        versions.at(static_cast<size_t>(block.version)));
    for (const Statement& s : block.statements) text += "  " + to_string(s, function) + "\n";
    text += "  " + to_string(block.terminator) + "\n";
  }
  return text;
}

}  // namespace marsc::ir
