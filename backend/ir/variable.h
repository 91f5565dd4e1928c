// The IR's variables: the guest's registers, a few scratch registers, and temporaries.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace marsc::ir {

enum class Type : uint8_t { Bool, I32, I64, F32, F64 };

constexpr bool is_float(Type type) { return type == Type::F32 || type == Type::F64; }

// General register n is variable n. $zero is never read, and assigning it discards the value.
using Variable = uint32_t;

namespace var {
inline constexpr Variable general_count = 32;
inline constexpr Variable first_single = 32;
inline constexpr Variable hi = 64;
inline constexpr Variable lo = 65;
inline constexpr Variable first_flag = 66;
inline constexpr Variable first_cop0 = 74;
// A double overlays two singles. After pair_doubles a function names each pair in one way only.
inline constexpr Variable first_double = 90;
// The rest have no place in the machine, and are dead wherever compiled code can leave.
inline constexpr Variable guest_count = 106;
inline constexpr Variable scratch = 106;         // within one instruction
inline constexpr Variable delayed_branch = 107;  // a condition or target, across a delay slot
inline constexpr Variable iteration = 108;       // of a versioned loop, from 0
inline constexpr Variable register_count = 109;
// A temporary is assigned once, by a statement that dominates its uses.
inline constexpr Variable first_temporary = 128;

constexpr Variable single(unsigned number) { return first_single + number; }
constexpr Variable double_of(unsigned number) { return first_double + number / 2; }
constexpr bool is_single(Variable v) { return v >= first_single && v < hi; }
constexpr bool is_double(Variable v) { return v >= first_double && v < guest_count; }
}  // namespace var

constexpr Type register_type(Variable v) {
  if (var::is_single(v)) return Type::F32;
  if (var::is_double(v)) return Type::F64;
  return v == var::iteration ? Type::I64 : Type::I32;
}

// Such as "t0", "f4", "d4" (the double in $f4 and $f5), "flag0" or "tmp3". Emitted C++ and
// debuggers know the registers by these names.
std::string variable_name(Variable v);

// A set of variables that ignores temporaries and $zero.
class RegisterSet {
  using Bits = unsigned __int128;

 public:
  class Iterator {
   public:
    explicit Iterator(Bits rest) : rest_(rest) {}
    Variable operator*() const {
      const auto low = static_cast<uint64_t>(rest_);
      return low != 0 ? std::countr_zero(low)
                      : 64 + std::countr_zero(static_cast<uint64_t>(rest_ >> 64));
    }
    void operator++() { rest_ &= rest_ - 1; }
    bool operator==(const Iterator&) const = default;

   private:
    Bits rest_;
  };

  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Variable> members) {
    for (Variable v : members) add(v);
  }
  static constexpr RegisterSet all_guest() { return from((Bits{1} << var::guest_count) - 2); }

  constexpr void add(Variable v) { bits_ |= bit(v); }
  void remove(Variable v) { bits_ &= ~bit(v); }
  bool contains(Variable v) const { return (bits_ & bit(v)) != 0; }
  bool empty() const { return bits_ == 0; }

  RegisterSet operator|(RegisterSet other) const { return from(bits_ | other.bits_); }
  RegisterSet operator&(RegisterSet other) const { return from(bits_ & other.bits_); }
  RegisterSet operator-(RegisterSet other) const { return from(bits_ & ~other.bits_); }
  void operator|=(RegisterSet other) { bits_ |= other.bits_; }
  void operator&=(RegisterSet other) { bits_ &= other.bits_; }
  void operator-=(RegisterSet other) { bits_ &= ~other.bits_; }
  bool operator==(const RegisterSet&) const = default;

  Iterator begin() const { return Iterator(bits_); }
  Iterator end() const { return Iterator(0); }

 private:
  static constexpr Bits bit(Variable v) {
    return v != 0 && v < var::register_count ? Bits{1} << v : 0;
  }
  static constexpr RegisterSet from(Bits bits) {
    RegisterSet set;
    set.bits_ = bits;
    return set;
  }

  Bits bits_ = 0;
};

}  // namespace marsc::ir
