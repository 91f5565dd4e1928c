// The IR's variables: the guest's registers, a few scratch registers, cells and temporaries.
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
// A cell holds a copy of a place in memory, such as a stack slot. See passes/memory/cells.h.
inline constexpr Variable first_cell = 112;
inline constexpr Variable first_single_cell = 208;
inline constexpr Variable first_double_cell = 232;
inline constexpr Variable register_count = 256;
// A temporary is assigned once, by a statement that dominates its uses.
inline constexpr Variable first_temporary = register_count;

constexpr Variable single(unsigned number) { return first_single + number; }
constexpr Variable double_of(unsigned number) { return first_double + number / 2; }
constexpr bool is_single(Variable v) { return v >= first_single && v < hi; }
constexpr bool is_double(Variable v) { return v >= first_double && v < guest_count; }
constexpr bool is_cell(Variable v) { return v >= first_cell && v < register_count; }
// The variables that hold counters and addresses, and so are worth analysing.
constexpr bool is_word(Variable v) {
  return v < general_count || (v >= first_cell && v < first_single_cell);
}
}  // namespace var

constexpr Type register_type(Variable v) {
  if (var::is_single(v)) return Type::F32;
  if (var::is_double(v)) return Type::F64;
  if (var::is_cell(v) && !var::is_word(v))
    return v < var::first_double_cell ? Type::F32 : Type::F64;
  return v == var::iteration ? Type::I64 : Type::I32;
}

// Such as "t0", "f4", "d4" (the double in $f4 and $f5), "flag0" or "tmp3". Emitted C++ and
// debuggers know the registers by these names.
std::string variable_name(Variable v);

// A set of variables that ignores temporaries and $zero.
class RegisterSet {
  using Half = unsigned __int128;

 public:
  class Iterator {
   public:
    Iterator(Half low, Half high) : low_(low), high_(high) {}
    Variable operator*() const { return low_ != 0 ? lowest(low_) : half_size + lowest(high_); }
    void operator++() {
      Half& rest = low_ != 0 ? low_ : high_;
      rest &= rest - 1;
    }
    bool operator==(const Iterator&) const = default;

   private:
    static Variable lowest(Half bits) {
      const auto low = static_cast<uint64_t>(bits);
      return low != 0 ? std::countr_zero(low)
                      : 64 + std::countr_zero(static_cast<uint64_t>(bits >> 64));
    }

    Half low_;
    Half high_;
  };

  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Variable> members) {
    for (Variable v : members) add(v);
  }
  static constexpr RegisterSet all_guest() { return from((Half{1} << var::guest_count) - 2, 0); }
  static constexpr RegisterSet all_cells() { return from(~Half{0} << var::first_cell, ~Half{0}); }

  constexpr void add(Variable v) { (v < half_size ? low_ : high_) |= bit(v); }
  void remove(Variable v) { (v < half_size ? low_ : high_) &= ~bit(v); }
  bool contains(Variable v) const { return ((v < half_size ? low_ : high_) & bit(v)) != 0; }
  bool empty() const { return (low_ | high_) == 0; }

  RegisterSet operator|(RegisterSet b) const { return from(low_ | b.low_, high_ | b.high_); }
  RegisterSet operator&(RegisterSet b) const { return from(low_ & b.low_, high_ & b.high_); }
  RegisterSet operator-(RegisterSet b) const { return from(low_ & ~b.low_, high_ & ~b.high_); }
  void operator|=(RegisterSet other) { *this = *this | other; }
  void operator&=(RegisterSet other) { *this = *this & other; }
  void operator-=(RegisterSet other) { *this = *this - other; }
  bool operator==(const RegisterSet&) const = default;

  Iterator begin() const { return {low_, high_}; }
  Iterator end() const { return {0, 0}; }

 private:
  static constexpr Variable half_size = 128;
  static_assert(var::register_count == 2 * half_size);

  static constexpr Half bit(Variable v) {
    return v != 0 && v < var::register_count ? Half{1} << v % half_size : 0;
  }
  static constexpr RegisterSet from(Half low, Half high) {
    RegisterSet set;
    set.low_ = low;
    set.high_ = high;
    return set;
  }

  Half low_ = 0;
  Half high_ = 0;
};

}  // namespace marsc::ir
