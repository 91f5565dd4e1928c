// IR statements as WebAssembly instructions, other than those that reach memory.
#include "backend/wasm/statement_emitter.h"

namespace marsc::backend::wasm {

using enum Opcode;
using ir::Statement;

void StatementEmitter::emit(const Statement& s) {
  using enum Statement::Kind;
  // A register first read on a side path would not be there for the main one.
  if (s.kind != Syscall) hold(s.reads());
  switch (s.kind) {
    case Assign: return assign(s.target, s.a);
    case CheckedAdd:
    case CheckedSub: return emit_checked_sum(s);
    case Load:
    case Store: return emit_access(s);
    case StoreTable: return emit_table(s);
    case Scan:
      push_ordinary_place(s.a);
      push(low_word(s.b));
      call(code_, Routine::Magnitude);
      return write(s.target, ir::Type::I32);
    case Guard: push(~s.a); return leave_before_if(s);
    case GuardSpan: return emit_guard_span(s);
    case GuardApart: push(less_unsigned(s.a - s.b, s.a.like(s.length))); return leave_before_if(s);
    case Syscall: return emit_syscall(s);
  }
}

void StatementEmitter::push_steps(int64_t further) {
  code_.get(parameter::steps);
  if (state.steps_per_iteration != 0) {
    code_.get(local_of(ir::var::iteration)).i64(state.steps_per_iteration).op(I64Mul).op(I64Add);
  }
  code_.add64(state.uncounted_steps + further);
}

void StatementEmitter::leave(uint32_t pc, int64_t further_steps, ir::RegisterSet needed,
                             int64_t how) {
  store(needed);
  push_steps(further_steps);
  code_.i64(pc | how).op(Return);
}

void StatementEmitter::leave_before(const Statement& s) {
  const bool may_land = s.is_guard() && !function_.is_plain_copy;
  leave(s.pc, s.step, s.resume_needs, may_land ? landing : leaving);
}

void StatementEmitter::leave_before_if(const Statement& s) {
  code_.begin_if(Odds::Rare);
  leave_before(s);
  code_.end();
}

void StatementEmitter::begin_call_about(const Statement& s) {
  store(unit_.source.precise ? s.resume_needs : s.shown);
  code_.get(parameter::context);
  push_steps(s.step + 1);
  code_.i32(s.pc);
}

void StatementEmitter::emit_checked_sum(const Statement& s) {
  const bool adds = s.kind == Statement::Kind::CheckedAdd;
  const Local a = keep(s.a);
  const Local b = keep(s.b);
  const Local sum = code_.acquire(ValueType::I32);
  if (const auto number = s.b.constant()) {
    const int64_t change = adds ? *number : -*number;
    code_.get(a)
        .i32((change < 0 ? INT32_MIN : INT32_MAX) - change)
        .op(change < 0 ? I32LtS : I32GtS);
  } else {
    // A sum overflows if its sign is neither operand's; a difference is a sum read backwards.
    code_.get(a).get(b).op(adds ? I32Add : I32Sub).tee(sum).get(a).op(I32Xor);
    code_.get(adds ? sum : a).get(b).op(I32Xor).op(I32And).i32(0).op(I32LtS);
  }
  code_.begin_if(Odds::Rare);
  if (unit_.source.precise) {
    leave_before(s);
  } else {
    begin_call_about(s);
    call(code_, Routine::Overflow).op(Unreachable);
  }
  code_.end();
  if (s.b.constant()) {
    code_.get(a).get(b).op(adds ? I32Add : I32Sub);
  } else {
    code_.get(sum);
  }
  write(s.target, ir::Type::I32);
  for (const Local local : {a, b, sum}) code_.release(local);
}

void StatementEmitter::emit_syscall(const Statement& s) {
  const ir::RegisterSet stored = ir::Residence::stored_for(unit_.source, s);
  store(stored);
  code_.get(parameter::context);
  push_steps(s.step + 1);
  call(code_.i32(s.pc), Routine::Syscall);
  state.held -= s.writes();
  state.raw -= s.writes();
  state.dirty -= stored | s.writes();
  forget_places_from(s.writes());
}

}  // namespace marsc::backend::wasm
