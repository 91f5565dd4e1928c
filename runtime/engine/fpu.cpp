#include "runtime/engine/fpu.h"

#include <fmt/core.h>

#include <bit>
#include <cassert>
#include <cmath>
#include <limits>

#include "runtime/machine/fault.h"

namespace marsc::runtime {
namespace {

using isa::Op;

constexpr uint32_t sign_bit = 0x80000000;
constexpr int32_t largest = std::numeric_limits<int32_t>::max();
constexpr int32_t smallest = std::numeric_limits<int32_t>::min();

// Java's cast, which `cvt.w` uses.
int32_t saturate(double value) {
  if (std::isnan(value)) return 0;
  return value >= largest ? largest : value <= smallest ? smallest : static_cast<int32_t>(value);
}

// The range is tested before rounding, and negative overflow too gives the largest word.
int32_t to_word(double value, double (*round)(double)) {
  return value >= smallest && value <= largest ? static_cast<int32_t>(round(value)) : largest;
}

// One instruction's view of the registers.
class Operands {
 public:
  Operands(isa::Instruction instruction, abi::Registers& registers)
      : i_(instruction), registers_(registers), f_(registers.floating) {}

  float single_s() const { return std::bit_cast<float>(f_[i_.s]); }
  float single_t() const { return std::bit_cast<float>(f_[i_.t]); }
  double double_s() const { return double_in(i_.s); }
  double double_t() const { return double_in(i_.t); }

  // Java's floatToIntBits and doubleToLongBits turn every NaN into the same one.
  void set_single(float value) {
    f_[i_.d] = std::isnan(value) ? 0x7fc00000 : std::bit_cast<uint32_t>(value);
  }
  void set_double(double value) {
    const uint64_t bits = std::isnan(value) ? 0x7ff8000000000000 : std::bit_cast<uint64_t>(value);
    f_[i_.d] = bits;
    f_[i_.d + 1] = bits >> 32;
  }
  void set_flag(bool value) {
    if (i_.d < registers_.flags.size()) registers_.flags[i_.d] = value ? 1 : 0;
  }
  void move_single(bool condition) {
    if (condition) f_[i_.d] = f_[i_.s];
  }
  void move_double(bool condition) {
    if (!condition) return;
    f_[i_.d] = f_[i_.s];
    f_[i_.d + 1] = f_[i_.s + 1];
  }

 private:
  double double_in(uint8_t number) const {
    return std::bit_cast<double>(uint64_t{f_[number + 1]} << 32 | f_[number]);
  }

  isa::Instruction i_;
  abi::Registers& registers_;
  std::array<uint32_t, 32>& f_;
};

}  // namespace

void require_even(uint32_t numbers, const char* which) {
  if (numbers % 2 == 0) return;
  throw_fault(FaultKind::OddRegister, 0, fmt::format("{} must be even-numbered", which));
}

void execute_floating(isa::Instruction instruction, abi::Registers& registers) {
  const uint8_t d = instruction.d, s = instruction.s, t = instruction.t;
  auto& r = registers.general;
  auto& f = registers.floating;
  Operands x(instruction, registers);
  const auto flag = [&] { return condition_flag(registers, t); };
  const auto all = [&] { require_even(d | s | t, "all registers"); };
  const auto both = [&] { require_even(d | s, "both registers"); };
  const auto compared = [&] { require_even(s | t, "both registers"); };
  const auto first = [&] { require_even(d, "first register"); };
  const auto second = [&] { require_even(s, "second register"); };

  // clang-format off
  switch (instruction.op) {
    case Op::AddS:    return x.set_single(x.single_s() + x.single_t());
    case Op::SubS:    return x.set_single(x.single_s() - x.single_t());
    case Op::MulS:    return x.set_single(x.single_s() * x.single_t());
    case Op::DivS:    return x.set_single(x.single_s() / x.single_t());
    case Op::SqrtS:   return x.set_single(std::sqrt(x.single_s()));
    case Op::AbsS:    f[d] = f[s] & ~sign_bit; return;
    case Op::NegS:    f[d] = f[s] ^ sign_bit; return;
    case Op::RoundWS: f[d] = to_word(x.single_s(), std::nearbyint); return;
    case Op::TruncWS: f[d] = to_word(x.single_s(), std::trunc); return;
    case Op::CeilWS:  f[d] = to_word(x.single_s(), std::ceil); return;
    case Op::FloorWS: f[d] = to_word(x.single_s(), std::floor); return;
    case Op::CvtWS:   f[d] = saturate(x.single_s()); return;
    case Op::MovS:    return x.move_single(true);
    case Op::MovzS:   return x.move_single(r[t] == 0);
    case Op::MovnS:   return x.move_single(r[t] != 0);
    case Op::MovfS: case Op::MovfSFlag: return x.move_single(!flag());
    case Op::MovtS: case Op::MovtSFlag: return x.move_single(flag());
    case Op::CEqS:  case Op::CEqSFlag:  return x.set_flag(x.single_s() == x.single_t());
    case Op::CLtS:  case Op::CLtSFlag:  return x.set_flag(x.single_s() < x.single_t());
    case Op::CLeS:  case Op::CLeSFlag:  return x.set_flag(x.single_s() <= x.single_t());

    case Op::AddD:    all(); return x.set_double(x.double_s() + x.double_t());
    case Op::SubD:    all(); return x.set_double(x.double_s() - x.double_t());
    case Op::MulD:    all(); return x.set_double(x.double_s() * x.double_t());
    case Op::DivD:    all(); return x.set_double(x.double_s() / x.double_t());
    case Op::SqrtD:   both(); return x.set_double(std::sqrt(x.double_s()));
    case Op::AbsD:    both(); x.move_double(true); f[d + 1] &= ~sign_bit; return;
    case Op::NegD:    both(); x.move_double(true); f[d + 1] ^= sign_bit; return;
    case Op::RoundWD: second(); f[d] = to_word(x.double_s(), std::nearbyint); return;
    case Op::TruncWD: second(); f[d] = to_word(x.double_s(), std::trunc); return;
    case Op::CeilWD:  second(); f[d] = to_word(x.double_s(), std::ceil); return;
    case Op::FloorWD: second(); f[d] = to_word(x.double_s(), std::floor); return;
    case Op::CvtWD:   second(); f[d] = saturate(x.double_s()); return;
    case Op::MovD:    both(); return x.move_double(true);
    case Op::MovzD:   both(); return x.move_double(r[t] == 0);
    case Op::MovnD:   both(); return x.move_double(r[t] != 0);
    case Op::MovfD: case Op::MovfDFlag: both(); return x.move_double(!flag());
    case Op::MovtD: case Op::MovtDFlag: both(); return x.move_double(flag());
    case Op::CEqD:  case Op::CEqDFlag:  compared(); return x.set_flag(x.double_s() == x.double_t());
    case Op::CLtD:  case Op::CLtDFlag:  compared(); return x.set_flag(x.double_s() < x.double_t());
    case Op::CLeD:  case Op::CLeDFlag:  compared(); return x.set_flag(x.double_s() <= x.double_t());

    case Op::Mfc1:    r[t] = f[s]; return;
    case Op::Mtc1:    f[s] = r[t]; return;
    case Op::CvtDS:   first(); return x.set_double(x.single_s());
    case Op::CvtDW:   first(); return x.set_double(static_cast<int32_t>(f[s]));
    case Op::CvtSD:   second(); return x.set_single(static_cast<float>(x.double_s()));
    case Op::CvtSW:   return x.set_single(static_cast<float>(static_cast<int32_t>(f[s])));
    default:          assert(false && "the interpreter has no meaning for this instruction");
  }
  // clang-format on
}

}  // namespace marsc::runtime
