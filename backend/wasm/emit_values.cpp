// IR expressions as WebAssembly instructions, and the variables that they read and write.
#include <algorithm>
#include <array>

#include "backend/wasm/statement_emitter.h"

namespace marsc::backend::wasm {
namespace {

using enum Opcode;
using ir::Op;
using ir::Type;
using ir::Value;

// The operations that are one instruction, chosen by the width of the first operand.
struct Row {
  Op op;
  Opcode narrow;
  Opcode wide;
};

constexpr auto rows = std::to_array<Row>({
    {Op::Add, I32Add, I64Add},
    {Op::Sub, I32Sub, I64Sub},
    {Op::Mul, I32Mul, I64Mul},
    {Op::DivSigned, I32DivS, Unreachable},
    {Op::RemSigned, I32RemS, Unreachable},
    {Op::DivUnsigned, I32DivU, Unreachable},
    {Op::RemUnsigned, I32RemU, Unreachable},
    {Op::And, I32And, I64And},
    {Op::Or, I32Or, I64Or},
    {Op::Xor, I32Xor, I64Xor},
    {Op::ShiftLeft, I32Shl, I64Shl},
    {Op::ShiftRight, I32ShrU, I64ShrU},
    {Op::ShiftRightSigned, I32ShrS, I64ShrS},
    {Op::LeadingZeros, I32Clz, I64Clz},
    {Op::Equal, I32Eq, I64Eq},
    {Op::NotEqual, I32Ne, I64Ne},
    {Op::Less, I32LtS, I64LtS},
    {Op::LessEqual, I32LeS, I64LeS},
    {Op::LessUnsigned, I32LtU, I64LtU},
    {Op::LessEqualUnsigned, I32LeU, I64LeU},
    {Op::Not, I32Eqz, Unreachable},
    {Op::Truncate, Unreachable, I32WrapI64},
    {Op::FloatAdd, F32Add, F64Add},
    {Op::FloatSub, F32Sub, F64Sub},
    {Op::FloatMul, F32Mul, F64Mul},
    {Op::FloatDiv, F32Div, F64Div},
    {Op::FloatSqrt, F32Sqrt, F64Sqrt},
    {Op::FloatResize, F64PromoteF32, F32DemoteF64},
    {Op::FloatNegate, F32Neg, F64Neg},
    {Op::FloatAbs, F32Abs, F64Abs},
    {Op::FloatEqual, F32Eq, F64Eq},
    {Op::FloatLess, F32Lt, F64Lt},
    {Op::FloatLessEqual, F32Le, F64Le},
    {Op::FloatToInt, I32TruncSatF32S, I32TruncSatF64S},
});

bool is_wide(Type type) { return type == Type::I64 || type == Type::F64; }

Opcode opcode_for(Value value) {
  const Row& row = *std::ranges::find(rows, value->op, &Row::op);
  return is_wide(value.operand(0)->type) ? row.wide : row.narrow;
}

Opcode by_type(Type type, Opcode word, Opcode single, Opcode twice) {
  return type == Type::F64 ? twice : type == Type::F32 ? single : word;
}

uint32_t slot_of(ir::Variable v) { return offsetof(abi::Context, registers) + ir::slot_offset(v); }

}  // namespace

Local StatementEmitter::local_of(ir::Variable variable, Type type) {
  const auto [found, is_new] = locals_.try_emplace(variable);
  if (!is_new) return found->second;
  // A register may be live round a loop, through code that has been emitted already.
  const bool is_temporary = variable >= ir::var::first_temporary;
  return found->second =
             is_temporary ? code_.acquire(value_type(type)) : code_.add_local(value_type(type));
}

void StatementEmitter::release_temporary(ir::Variable temporary) {
  if (const auto node = locals_.extract(temporary)) code_.release(node.mapped());
}

void StatementEmitter::hold(ir::RegisterSet registers) {
  for (ir::Variable v : (registers - state.held) & ir::RegisterSet::all_guest()) {
    const Opcode load = by_type(ir::register_type(v), I32Load, F32Load, F64Load);
    code_.get(parameter::context).access(load, slot_of(v)).set(local_of(v));
  }
  state.held |= registers;
}

void StatementEmitter::store(ir::RegisterSet registers) {
  for (ir::Variable v : (registers & state.dirty) & ir::RegisterSet::all_guest()) {
    const Type type = ir::register_type(v);
    code_.get(parameter::context);
    push_variable(v, type);
    code_.access(by_type(type, I32Store, F32Store, F64Store), slot_of(v));
  }
}

void StatementEmitter::settle(Local local, Type type) {
  const bool is_single = type == Type::F32;
  code_.get(local).get(local).op(is_single ? F32Ne : F64Ne).begin_if(Odds::Rare);
  code_.constant(value_type(type), is_single ? 0x7fc00000 : 0x7ff8000000000000).set(local).end();
}

void StatementEmitter::push_variable(ir::Variable variable, Type type) {
  if (state.raw.contains(variable)) settle(local_of(variable), type);
  code_.get(local_of(variable, type));
}

void StatementEmitter::write(ir::Variable variable, Type type) {
  if (variable == 0) {
    code_.op(Drop);
    return;
  }
  code_.set(local_of(variable, type));
  state.held.add(variable);
  state.dirty.add(variable);
  state.raw.remove(variable);
  forget_places_from({variable});
}

void StatementEmitter::assign(ir::Variable variable, Value assigned) {
  const bool stays_raw = variable < ir::var::first_temporary && state.stays_raw(assigned);
  if (!stays_raw) {
    push(assigned);
  } else if (const auto source = assigned.variable()) {
    code_.get(local_of(*source));
  } else {
    push(assigned.operand(0));
  }
  write(variable, assigned->type);
  if (stays_raw) state.raw.add(variable);
}

void StatementEmitter::push(Value value) {
  count_uses(value);
  evaluate(value);
}

Local StatementEmitter::keep(Value value) {
  const Local local = code_.acquire(ValueType::I32);
  push(value);
  code_.set(local);
  return local;
}

void StatementEmitter::count_uses(Value value) {
  if (value->operand_count == 0 || parts_[value.operator->()].uses++ != 0) return;
  for (const Value operand : value->operands()) count_uses(operand);
}

void StatementEmitter::evaluate(Value value) {
  if (const auto number = value.constant()) {
    code_.constant(value_type(value->type), *number);
    return;
  }
  if (const auto variable = value.variable()) return push_variable(*variable, value->type);

  Part& part = parts_.at(value.operator->());
  if (part.kept) {
    code_.get(*part.kept);
  } else {
    compute(value);
    if (part.uses > 1) code_.tee(part.kept.emplace(code_.acquire(value_type(value->type))));
  }
  if (--part.uses != 0) return;
  if (part.kept) code_.release(*part.kept);
  parts_.erase(value.operator->());
}

void StatementEmitter::compute(Value value) {
  if (value->op == Op::Select) {
    for (const size_t index : {1, 2, 0}) evaluate(value.operand(index));
    code_.op(Select);
    return;
  }
  for (const Value operand : value->operands()) {
    const auto variable = operand.variable();
    if (variable && ignores_nan_bits(value->op)) {
      code_.get(local_of(*variable, operand->type));
    } else {
      evaluate(operand);
    }
  }
  switch (value->op) {
    case Op::DivSigned:
    case Op::RemSigned:
    case Op::DivUnsigned:
    case Op::RemUnsigned: return divide(value);
    case Op::ZeroExtend:
    case Op::SignExtend:
    case Op::Bitcast:
    case Op::IntToFloat: return convert(value);
    case Op::CanonicalNan: {
      const Local number = code_.acquire(value_type(value->type));
      code_.set(number);
      settle(number, value->type);
      return code_.get(number).release(number);
    }
    case Op::StepsFit:
      push_steps();
      test_deadline(code_.op(I64Add));
      code_.op(I32Eqz);
      return;
    default: code_.op(opcode_for(value));
  }
}

void StatementEmitter::convert(Value value) {
  const Type from = value.operand(0)->type;
  const Type to = value->type;
  if (value->op == Op::IntToFloat) {
    code_.op(is_wide(to) ? F64ConvertI32S : F32ConvertI32S);
  } else if (value->op == Op::Bitcast) {
    code_.op(by_type(to, is_wide(to) ? I64ReinterpretF64 : I32ReinterpretF32, F32ReinterpretI32,
                     F64ReinterpretI64));
  } else {
    const bool is_signed = value->op == Op::SignExtend;
    if (is_signed && from == Type::Bool) code_.i32(-1).op(I32Mul);
    if (is_wide(to)) code_.op(is_signed ? I64ExtendI32S : I64ExtendI32U);
  }
}

// The operands are on the stack. Only the quotient traps on the lowest number and -1.
void StatementEmitter::divide(Value value) {
  if (value.operand(1).constant().value_or(0) <= 0) {
    const Local a = code_.acquire(ValueType::I32);
    const Local b = code_.acquire(ValueType::I32);
    code_.set(b).tee(a).i32(1).get(b).get(b).op(I32Eqz);
    if (value->op == Op::DivSigned) {
      code_.get(a).i32(INT32_MIN).op(I32Xor).get(b).add32(1).op(I32Or).op(I32Eqz).op(I32Or);
    }
    code_.op(Select);
    code_.release(a);
    code_.release(b);
  }
  code_.op(opcode_for(value));
}

}  // namespace marsc::backend::wasm
