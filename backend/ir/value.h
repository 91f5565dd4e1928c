// IR expressions: immutable trees over variables, folded as they are built.
//
// Equal trees are one node, so comparing two Values compares their structure. A Value reads its
// variables at the statement that uses it.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/ir/variable.h"

namespace marsc::ir {

enum class Op : uint8_t {
#define OP(name, ...) name,
#include "backend/ir/ops.def"
};

std::string_view op_name(Op op);

// Whether the result is the same for every NaN as an operand.
constexpr bool ignores_nan_bits(Op op) {
  return op >= Op::FloatAdd && op <= Op::FloatToInt && op != Op::FloatNegate && op != Op::FloatAbs;
}

struct Node;
class ValuePool;

class Value {
 public:
  Value() = default;
  explicit Value(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  const Node* operator->() const { return node_; }
  bool operator==(const Value&) const = default;

  Value operand(size_t index) const;
  // An I32 constant is sign-extended, and a float gives its bits.
  std::optional<int64_t> constant() const;
  bool is(int64_t number) const { return constant() == number; }
  // The variable, if this does nothing but read one.
  std::optional<Variable> variable() const;
  // A constant of this value's type.
  Value like(int64_t number) const;

 private:
  const Node* node_ = nullptr;
};

struct Node {
  Op op;
  Type type;
  uint8_t operand_count = 0;
  uint32_t size = 1;    // nodes in the tree, counting shared ones each time
  int64_t payload = 0;  // of a Constant or Read
  std::array<Value, 3> operand_slots = {};
  RegisterSet reads = {};
  ValuePool* pool = nullptr;

  std::span<const Value> operands() const { return {operand_slots.data(), operand_count}; }
};

// Owns the nodes of one module.
class ValuePool {
 public:
  ValuePool() = default;
  ValuePool(const ValuePool&) = delete;
  ValuePool& operator=(const ValuePool&) = delete;

  Value constant(Type type, int64_t number);
  Value word(uint32_t number) { return constant(Type::I32, number); }
  Value read(Variable variable) { return read(variable, register_type(variable)); }
  Value read(Variable variable, Type type);
  // The node as it is, with no folding.
  Value intern(Node node);

 private:
  const Node*& slot_for(const Node& node);

  std::deque<Node> nodes_;
  std::vector<const Node*> table_ = std::vector<const Node*>(256);  // open addressing
};

Value make(Op op, Value a, Value b = {}, Value c = {});
// For the operations whose result type is given.
Value convert(Op op, Type type, Value a);
// Rebuilds `value` with each Read replaced by what `replacement` gives for it.
Value substitute(Value value, const std::function<Value(Value read)>& replacement);

// A value as `base + offset`. The base is null for a constant.
struct Displaced {
  Value base;
  int64_t offset = 0;
};
Displaced split_offset(Value value);

inline Value operator+(Value a, Value b) { return make(Op::Add, a, b); }
inline Value operator-(Value a, Value b) { return make(Op::Sub, a, b); }
inline Value operator*(Value a, Value b) { return make(Op::Mul, a, b); }
inline Value operator&(Value a, Value b) { return make(Op::And, a, b); }
inline Value operator|(Value a, Value b) { return make(Op::Or, a, b); }
inline Value operator^(Value a, Value b) { return make(Op::Xor, a, b); }
inline Value operator<<(Value a, Value b) { return make(Op::ShiftLeft, a, b); }
inline Value operator>>(Value a, Value b) { return make(Op::ShiftRight, a, b); }
inline Value operator+(Value a, int64_t b) { return a + a.like(b); }
inline Value operator&(Value a, int64_t b) { return a & a.like(b); }
inline Value operator<<(Value a, int64_t b) { return a << a.like(b); }
inline Value operator>>(Value a, int64_t b) { return a >> a.like(b); }
inline Value operator~(Value a) {
  return a->type == Type::Bool ? make(Op::Not, a) : a ^ a.like(-1);
}

inline Value equal(Value a, Value b) { return make(Op::Equal, a, b); }
inline Value not_equal(Value a, Value b) { return make(Op::NotEqual, a, b); }
inline Value less(Value a, Value b) { return make(Op::Less, a, b); }
inline Value less_equal(Value a, Value b) { return make(Op::LessEqual, a, b); }
inline Value less_unsigned(Value a, Value b) { return make(Op::LessUnsigned, a, b); }
inline Value select(Value condition, Value a, Value b) { return make(Op::Select, condition, a, b); }
inline Value widen_signed(Value a) { return convert(Op::SignExtend, Type::I64, a); }
inline Value widen_unsigned(Value a) { return convert(Op::ZeroExtend, Type::I64, a); }
inline Value low_word(Value a) { return convert(Op::Truncate, Type::I32, a); }
inline Value bitcast(Type type, Value a) { return convert(Op::Bitcast, type, a); }

inline Value Value::operand(size_t index) const { return node_->operand_slots[index]; }

inline std::optional<int64_t> Value::constant() const {
  return node_->op == Op::Constant ? std::optional(node_->payload) : std::nullopt;
}

inline std::optional<Variable> Value::variable() const {
  return node_->op == Op::Read ? std::optional<Variable>(node_->payload) : std::nullopt;
}

inline Value Value::like(int64_t number) const {
  return node_->pool->constant(node_->type, number);
}

}  // namespace marsc::ir
