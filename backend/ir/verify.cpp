// Checks the rules that emitters rely on.
#include <fmt/core.h>

#include <stdexcept>

#include "backend/ir/ir.h"

namespace marsc::ir {
namespace {

bool has_type(Value value, Type type) { return value && value->type == type; }

bool is_valid(const Statement& s, const Block& block) {
  using enum Statement::Kind;
  if (s.is_guard() && s.in_delay_slot) return false;
  if (s.can_fault() && s.step >= block.steps) return false;
  const bool has_address = has_type(s.a, Type::I32) || (has_type(s.a, Type::I64) && !s.checked);
  switch (s.kind) {
    case Assign: return s.target >= var::first_temporary || has_type(s.a, register_type(s.target));
    case CheckedAdd:
    case CheckedSub: return has_type(s.a, Type::I32) && has_type(s.b, Type::I32);
    case Load: return has_address && (s.target == 0 || (s.size == 8) == var::is_double(s.target));
    case Store: return has_address && s.b && (s.size == 8) == has_type(s.b, Type::F64);
    case StoreTable: return has_type(s.a, Type::I32) && !s.checked;
    case Scan: return block.version == Version::Guard && has_type(s.b, Type::I64);
    case Guard: return has_type(s.a, Type::Bool);
    case GuardSpan: return has_type(s.a, Type::I32) && s.length > 0;
    case Syscall: return true;
  }
  return false;
}

bool is_valid(const Terminator& terminator, const Function& function) {
  using enum Terminator::Kind;
  for (BlockId successor : terminator.successors) {
    if (successor >= function.blocks.size()) return false;
  }
  const size_t count = terminator.successors.size();
  switch (terminator.kind) {
    case Jump: return count == 1;
    case Branch: return count == 2 && has_type(terminator.value, Type::Bool);
    case Call: return count == 1 && has_type(terminator.value, Type::I32);
    case TailJump:
    case Return: return has_type(terminator.value, Type::I32);
    case Leave:
    case Halt: return count == 0;
  }
  return false;
}

}  // namespace

void verify(const Module& module) {
  for (const Function& function : module.functions) {
    const auto require = [&](bool holds, uint32_t pc) {
      if (holds) return;
      throw std::logic_error(fmt::format("malformed IR at {:#x} in {}", pc, to_string(function)));
    };
    require(function.blocks.front().is_entry, function.address());
    for (const Block& block : function.blocks) {
      for (const Statement& s : block.statements) require(is_valid(s, block), s.pc);
      require(is_valid(block.terminator, function), block.address);
    }
  }
}

}  // namespace marsc::ir
