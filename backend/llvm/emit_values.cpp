// IR expressions as LLVM instructions.
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "backend/llvm/statement_emitter.h"

namespace marsc::backend {

using ir::Op;

llvm::Value* StatementEmitter::read(ir::Variable variable) {
  return state.raw.contains(variable) ? canonical(read_raw(variable)) : read_raw(variable);
}

llvm::Value* StatementEmitter::read_raw(ir::Variable variable) {
  if (variable >= ir::var::first_temporary) return temporaries_.at(variable);
  if (!state.held.contains(variable)) {
    state.values[variable] = unit_.builder.CreateLoad(unit_.type(ir::register_type(variable)),
                                                      unit_.register_slot(variable));
    state.held.add(variable);
  }
  return state.values[variable];
}

void StatementEmitter::write(ir::Variable variable, llvm::Value* value) {
  if (variable >= ir::var::first_temporary) {
    temporaries_[variable] = value;
    return;
  }
  state.values[variable] = value;
  state.held.add(variable);
  state.dirty.add(variable);
  state.raw.remove(variable);
}

void StatementEmitter::assign(ir::Variable variable, ir::Value assigned) {
  if (!state.stays_raw(assigned)) return write(variable, value(assigned));
  write(variable,
        assigned.variable() ? read_raw(*assigned.variable()) : value(assigned.operand(0)));
  state.raw.add(variable);
}

llvm::Value* StatementEmitter::value(ir::Value value) {
  evaluated_.clear();
  return evaluate(value);
}

llvm::Value* StatementEmitter::evaluate(ir::Value value) {
  llvm::IRBuilder<>& builder = unit_.builder;
  llvm::Type* type = unit_.type(value->type);
  if (const auto number = value.constant()) {
    const llvm::APInt bits = llvm::APInt(64, *number).trunc(type->getPrimitiveSizeInBits());
    return builder.CreateBitCast(builder.getInt(bits), type);
  }
  if (const auto variable = value.variable()) return read(*variable);
  if (llvm::Value* known = evaluated_.lookup(value.operator->())) return known;

  std::array<llvm::Value*, 3> operands = {};
  for (size_t i = 0; i < value->operand_count; ++i) {
    const auto variable = value.operand(i).variable();
    operands[i] =
        variable && ignores_nan_bits(value->op) ? read_raw(*variable) : evaluate(value.operand(i));
  }
  const auto [a, b, c] = operands;
  llvm::Value* result = nullptr;
  if (value->op == Op::Select) {
    result = builder.CreateSelect(a, b, c);
  } else if (value->op == Op::StepsFit) {
    result = unit_.before_deadline(builder.CreateAdd(steps(), a));
  } else {
    result =
        value->op < Op::FloatAdd ? integer_operation(value, a, b) : float_operation(value, a, b);
  }
  return evaluated_[value.operator->()] = result;
}

llvm::Value* StatementEmitter::integer_operation(ir::Value value, llvm::Value* a, llvm::Value* b) {
  llvm::IRBuilder<>& builder = unit_.builder;
  llvm::Type* type = unit_.type(value->type);
  const auto amount = [&] { return builder.CreateAnd(b, type->getIntegerBitWidth() - 1); };
  switch (value->op) {
    case Op::Add: return add(a, b);
    case Op::Sub: return builder.CreateSub(a, b);
    case Op::Mul: return builder.CreateMul(a, b);
    case Op::And: return builder.CreateAnd(a, b);
    case Op::Or: return builder.CreateOr(a, b);
    case Op::Xor: return builder.CreateXor(a, b);
    case Op::ShiftLeft: return builder.CreateShl(a, amount());
    case Op::ShiftRight: return builder.CreateLShr(a, amount());
    case Op::ShiftRightSigned: return builder.CreateAShr(a, amount());
    case Op::LeadingZeros:
      return builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, a, builder.getFalse());
    case Op::Equal: return builder.CreateICmpEQ(a, b);
    case Op::NotEqual: return builder.CreateICmpNE(a, b);
    case Op::Less: return builder.CreateICmpSLT(a, b);
    case Op::LessEqual: return builder.CreateICmpSLE(a, b);
    case Op::LessUnsigned: return builder.CreateICmpULT(a, b);
    case Op::LessEqualUnsigned: return builder.CreateICmpULE(a, b);
    case Op::Not: return builder.CreateNot(a);
    case Op::ZeroExtend: return builder.CreateZExt(a, type);
    case Op::SignExtend: return builder.CreateSExt(a, type);
    case Op::Truncate: return builder.CreateTrunc(a, type);
    case Op::Bitcast: return builder.CreateBitCast(a, type);
    default: return divide(value->op, a, b);
  }
}

std::pair<llvm::Value*, int64_t> StatementEmitter::without_offset(llvm::Value* sum) {
  using namespace llvm::PatternMatch;
  llvm::Value* base = nullptr;
  const llvm::APInt* offset = nullptr;
  if (!match(sum, m_Add(m_Value(base), m_APInt(offset)))) return {sum, 0};
  return {base, offset->getSExtValue()};
}

// A pointer that steps away and back, as $sp does, is then the very value that it was.
llvm::Value* StatementEmitter::add(llvm::Value* a, llvm::Value* b) {
  const auto* step = llvm::dyn_cast<llvm::ConstantInt>(b);
  if (step == nullptr) return unit_.builder.CreateAdd(a, b);
  const auto [base, offset] = without_offset(a);
  const llvm::APInt total = step->getValue() + offset;
  return total.isZero() ? base : unit_.builder.CreateAdd(base, unit_.builder.getInt(total));
}

llvm::Value* StatementEmitter::divide(Op op, llvm::Value* a, llvm::Value* b) {
  llvm::IRBuilder<>& builder = unit_.builder;
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(b);
  if (known == nullptr || known->getSExtValue() <= 0) {
    llvm::Value* traps = builder.CreateIsNull(b);
    if (op == Op::DivSigned || op == Op::RemSigned) {
      traps = builder.CreateOr(
          traps, builder.CreateAnd(builder.CreateICmpEQ(a, builder.getInt32(INT32_MIN)),
                                   builder.CreateICmpEQ(b, builder.getInt32(-1))));
    }
    b = builder.CreateSelect(traps, builder.getInt32(1), b);
  }
  switch (op) {
    case Op::DivSigned: return builder.CreateSDiv(a, b);
    case Op::RemSigned: return builder.CreateSRem(a, b);
    case Op::DivUnsigned: return builder.CreateUDiv(a, b);
    default: return builder.CreateURem(a, b);
  }
}

llvm::Value* StatementEmitter::float_operation(ir::Value value, llvm::Value* a, llvm::Value* b) {
  llvm::IRBuilder<>& builder = unit_.builder;
  llvm::Type* type = unit_.type(value->type);
  switch (value->op) {
    case Op::FloatAdd: return builder.CreateFAdd(a, b);
    case Op::FloatSub: return builder.CreateFSub(a, b);
    case Op::FloatMul: return builder.CreateFMul(a, b);
    case Op::FloatDiv: return builder.CreateFDiv(a, b);
    case Op::FloatSqrt: return builder.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, a);
    case Op::FloatResize: return builder.CreateFPCast(a, type);
    case Op::FloatEqual: return builder.CreateFCmpOEQ(a, b);
    case Op::FloatLess: return builder.CreateFCmpOLT(a, b);
    case Op::FloatLessEqual: return builder.CreateFCmpOLE(a, b);
    case Op::IntToFloat: return builder.CreateSIToFP(a, type);
    case Op::FloatToInt: return builder.CreateIntrinsic(type, llvm::Intrinsic::fptosi_sat, {a});
    case Op::FloatNegate: return builder.CreateFNeg(a);
    case Op::FloatAbs: return builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, a);
    default: return canonical(a);
  }
}

// With these weights scalar code gets a branch, which keeps the test off the critical path.
llvm::Value* StatementEmitter::canonical(llvm::Value* number) {
  llvm::IRBuilder<>& builder = unit_.builder;
  llvm::Value* result = builder.CreateSelect(builder.CreateFCmpORD(number, number), number,
                                             llvm::ConstantFP::getQNaN(number->getType()));
  if (auto* select = llvm::dyn_cast<llvm::SelectInst>(result)) {
    select->setMetadata(llvm::LLVMContext::MD_prof,
                        llvm::MDBuilder(select->getContext()).createLikelyBranchWeights());
  }
  return result;
}

}  // namespace marsc::backend
