// Within a block, replaces a read of a register by the expression that was just assigned to it, for
// the registers that only carry a value from one instruction to the next. So `lui` and `ori` become
// one constant, and `slt` and `bne` one comparison. The assignments themselves are then often dead.
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr uint32_t largest_forwarded = 8;  // in nodes

bool is_worth_forwarding(Variable target, Value value, bool propagates) {
  const bool is_comparison = value->op == Op::ZeroExtend && value.operand(0)->type == Type::Bool;
  const bool is_carrier = target == isa::reg::at || target == var::delayed_branch;
  // What is learnt of a register that was loaded from a cell is of more use about the cell.
  const Value base = value->type == Type::I32 ? split_offset(value).base : Value();
  if (base && var::is_cell(base.variable().value_or(0)) && !var::is_cell(target)) return true;
  return value->size <= largest_forwarded &&
         ((propagates && value.constant()) || is_comparison || is_carrier);
}

// Whether `next` goes on building the constant that `s` began, as `ori` does after `lui`.
bool completes(const Statement& s, const Statement& next) {
  return s.a && s.a.constant() && next.kind == Statement::Kind::Assign && next.target == s.target &&
         next.a->reads == RegisterSet{s.target};
}

void forward_in(Block& block, bool propagates) {
  std::array<Value, var::register_count> values;
  RegisterSet known;
  const std::function replacement = [&](Value read) {
    return known.contains(read->payload) ? values[read->payload] : read;
  };

  for (Statement& s : block.statements) {
    s.substitute(replacement);
    const RegisterSet written = s.writes();
    known -= written;
    const bool is_completed = &s != &block.statements.back() && completes(s, *(&s + 1));
    // A row of checked steps must stay on one base, for one guard to cover them.
    const bool steps_on = s.checks_overflow() && s.a->op == Op::Add && s.target != isa::reg::at;
    if (const Value result = s.result();
        result && !steps_on && is_worth_forwarding(s.target, result, propagates || is_completed)) {
      values[s.target] = result;
      known.add(s.target);
    }
    for (Variable v : known) {
      if (!(values[v]->reads & written).empty()) known.remove(v);
    }
  }
  if (Value& value = block.terminator.value) value = substitute(value, replacement);
}

}  // namespace

void forward_values(Function& function, bool propagates) {
  for (Block& block : function.blocks) forward_in(block, propagates);
}

}  // namespace marsc::backend
