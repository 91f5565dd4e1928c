// The meaning of the floating-point instructions.
#include <bit>

#include "backend/lift/instruction_lifter.h"
#include "isa/registers.h"

namespace marsc::backend {

using namespace ir;
using enum isa::Op;

namespace {

// The instruction table lists the double forms in the same order as the single ones.
constexpr int precision_distance = static_cast<int>(AddD) - static_cast<int>(AddS);
static_assert(static_cast<int>(CLeDFlag) - static_cast<int>(CLeSFlag) == precision_distance);

Variable float_register(Type type, unsigned number) {
  return type == Type::F64 ? var::double_of(number) : var::single(number);
}

Value canonical(Value value) { return make(Op::CanonicalNan, value); }

bool gives_word(isa::Op single_form) { return single_form >= RoundWS && single_form <= CvtWS; }

bool names_odd_double(const isa::Instruction& in, isa::Op single_form) {
  const isa::Form& form = isa::form_of(in.op);
  const bool d_is_double = form.has(isa::Operand::Fd) && !gives_word(single_form);
  return in.s % 2 != 0 || (d_is_double && in.d % 2 != 0) ||
         (form.has(isa::Operand::Ft) && in.t % 2 != 0);
}

}  // namespace

Transfer InstructionLifter::lift_float() {
  constexpr Transfer odd_register = {Transfer::Kind::Fault};
  const Value single = read(var::single(in_.s));
  const Value bits = bitcast(Type::I32, single);
  const auto set_double = [&](Value value) {
    return in_.d % 2 != 0 ? odd_register : set(var::double_of(in_.d), value);
  };
  switch (in_.op) {
    case Mfc1: return set(in_.t, bits);
    case Mtc1: return set(var::single(in_.s), bitcast(Type::F32, rt()));
    case CvtSW: return set(var::single(in_.d), convert(Op::IntToFloat, Type::F32, bits));
    case CvtDW: return set_double(convert(Op::IntToFloat, Type::F64, bits));
    case CvtDS: return set_double(canonical(convert(Op::FloatResize, Type::F64, single)));
    case CvtSD: {
      const Value narrowed = convert(Op::FloatResize, Type::F32, read(var::double_of(in_.s)));
      return in_.s % 2 != 0 ? odd_register : set(var::single(in_.d), canonical(narrowed));
    }
    default: break;
  }
  if (in_.op < AddD) return lift_float_operation(Type::F32, in_.op);
  const auto single_form = static_cast<isa::Op>(static_cast<int>(in_.op) - precision_distance);
  return names_odd_double(in_, single_form) ? odd_register
                                            : lift_float_operation(Type::F64, single_form);
}

Transfer InstructionLifter::lift_float_operation(Type type, isa::Op single_form) {
  const Variable fd = float_register(type, in_.d);
  const Value fs = read(float_register(type, in_.s));
  const Value ft = read(float_register(type, in_.t));
  const auto move_if = [&](Value condition) { return set(fd, select(condition, fs, read(fd))); };
  // Writing a flag from 8 up does nothing (Coprocessor1).
  const auto compare = [&](Op op) {
    return in_.d < isa::condition_flag_count ? set(var::first_flag + in_.d, make(op, fs, ft))
                                             : Transfer();
  };
  switch (single_form) {
    case AddS: return set(fd, canonical(make(Op::FloatAdd, fs, ft)));
    case SubS: return set(fd, canonical(make(Op::FloatSub, fs, ft)));
    case MulS: return set(fd, canonical(make(Op::FloatMul, fs, ft)));
    case DivS: return set(fd, canonical(make(Op::FloatDiv, fs, ft)));
    case SqrtS: return set(fd, canonical(make(Op::FloatSqrt, fs)));
    case AbsS: return set(fd, make(Op::FloatAbs, fs));
    case NegS: return set(fd, make(Op::FloatNegate, fs));
    case MovS: return set(fd, fs);
    case MovzS: return move_if(equal(rt(), word(0)));
    case MovnS: return move_if(not_equal(rt(), word(0)));
    case MovfS:
    case MovfSFlag: return move_if(~flag());
    case MovtS:
    case MovtSFlag: return move_if(flag());
    case CEqS:
    case CEqSFlag: return compare(Op::FloatEqual);
    case CLtS:
    case CLtSFlag: return compare(Op::FloatLess);
    case CLeS:
    case CLeSFlag: return compare(Op::FloatLessEqual);
    default: return round_to_word(single_form, fs);
  }
}

// Built from truncation alone, because baseline x86-64 would call the C library for the rest.
Transfer InstructionLifter::round_to_word(isa::Op single_form, Value x) {
  const auto real = [&](double number) {
    return values_.constant(Type::F64, std::bit_cast<int64_t>(number));
  };
  const auto to_word = [](Value value) { return convert(Op::FloatToInt, Type::I32, value); };
  const auto one_if_less = [](Value a, Value b) {
    return convert(Op::ZeroExtend, Type::I32, make(Op::FloatLess, a, b));
  };
  const Value exact = convert(Op::FloatResize, Type::F64, x);
  Value result = to_word(x);
  const Value truncated = convert(Op::IntToFloat, Type::F64, result);
  if (single_form == FloorWS) result = result - one_if_less(exact, truncated);
  if (single_form == CeilWS) result = result + one_if_less(truncated, exact);
  if (single_form == RoundWS) {
    const Value no_fraction = real(0x1.8p52);  // adding it rounds to the nearest, ties to even
    result = to_word(make(Op::FloatSub, make(Op::FloatAdd, exact, no_fraction), no_fraction));
  }
  if (single_form != CvtWS) {
    const Value in_range = make(Op::FloatLessEqual, real(INT32_MIN), exact) &
                           make(Op::FloatLessEqual, exact, real(INT32_MAX));
    result = select(in_range, result, word(INT32_MAX));
  }
  return set(var::single(in_.d), bitcast(Type::F32, result));
}

}  // namespace marsc::backend
