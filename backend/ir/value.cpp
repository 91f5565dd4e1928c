// Builds expressions: interning, constant folding and the identities that later passes rely on.
#include "backend/ir/value.h"

#include <algorithm>
#include <cassert>

namespace marsc::ir {
namespace {

enum class Result : uint8_t { Same, Bool, Given };

struct OpTraits {
  std::string_view name;
  uint8_t operand_count;
  Result result;
};

constexpr OpTraits op_traits[] = {
#define OP(name, operand_count, result) {#name, operand_count, Result::result},
#include "backend/ir/ops.def"
};

const OpTraits& traits_of(Op op) { return op_traits[static_cast<size_t>(op)]; }

uint64_t as_unsigned(Type type, int64_t number) {
  return type == Type::I64 ? number : static_cast<uint32_t>(number);
}

// The result may be wider than its type; ValuePool::constant cuts it down.
std::optional<int64_t> evaluate(Op op, Type type, int64_t a, int64_t b) {
  const uint64_t x = as_unsigned(type, a);
  const uint64_t y = as_unsigned(type, b);
  const uint64_t shift = y % (type == Type::I64 ? 64 : 32);
  switch (op) {
    case Op::Add: return x + y;
    case Op::Sub: return x - y;
    case Op::Mul: return x * y;
    case Op::DivSigned: return b == 0 ? a : a / b;
    case Op::RemSigned: return b == 0 ? 0 : a % b;
    case Op::DivUnsigned: return y == 0 ? x : x / y;
    case Op::RemUnsigned: return y == 0 ? 0 : x % y;
    case Op::And: return x & y;
    case Op::Or: return x | y;
    case Op::Xor: return x ^ y;
    case Op::ShiftLeft: return x << shift;
    case Op::ShiftRight: return x >> shift;
    case Op::ShiftRightSigned: return a >> shift;
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::LessUnsigned: return x < y;
    case Op::LessEqualUnsigned: return x <= y;
    default: return std::nullopt;
  }
}

bool commutes(Op op) {
  return op == Op::Add || op == Op::Mul || op == Op::And || op == Op::Or || op == Op::Xor ||
         op == Op::Equal || op == Op::NotEqual;
}

Value negation(Value a) {
  const Value x = a.operand(0);
  const Value y = a.operand(1);
  switch (a->op) {
    case Op::Constant: return a.like(a->payload ^ 1);
    case Op::Not: return x;
    case Op::Equal: return make(Op::NotEqual, x, y);
    case Op::NotEqual: return make(Op::Equal, x, y);
    case Op::Less: return make(Op::LessEqual, y, x);
    case Op::LessEqual: return make(Op::Less, y, x);
    case Op::LessUnsigned: return make(Op::LessEqualUnsigned, y, x);
    case Op::LessEqualUnsigned: return make(Op::LessUnsigned, y, x);
    default: return {};
  }
}

// `a op b` as something simpler, or null. `b` is a constant.
Value with_constant(Op op, Value a, Value b) {
  const int64_t number = b->payload;
  const bool all_ones = b == b.like(-1);
  const bool tests_bool =
      number == 0 && a->op == Op::ZeroExtend && a.operand(0)->type == Type::Bool;
  switch (op) {
    case Op::Add:
      if (a->op == Op::Add && a.operand(1).constant()) return a.operand(0) + (a.operand(1) + b);
      return number == 0 ? a : Value();
    case Op::Sub: return a + (b.like(0) - b);
    case Op::Mul: return number == 0 ? b : number == 1 ? a : Value();
    case Op::DivSigned:
    case Op::DivUnsigned: return number == 1 ? a : Value();
    case Op::And: return number == 0 ? b : all_ones ? a : Value();
    case Op::Or: return number == 0 ? a : all_ones ? b : Value();
    case Op::Xor:
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::ShiftRightSigned: return number == 0 ? a : Value();
    case Op::Equal: return tests_bool ? ~a.operand(0) : Value();
    case Op::NotEqual: return tests_bool ? a.operand(0) : Value();
    default: return {};
  }
}

Value simplified(Op op, Type type, Value a, Value b, Value c) {
  if (op == Op::Not) return negation(a);
  if (op == Op::Select) return a.is(1) || b == c ? b : a.is(0) ? c : Value();
  if (!b || is_float(a->type)) return {};
  ValuePool& pool = *a->pool;
  if (a.constant() && b.constant()) {
    return pool.constant(type, evaluate(op, a->type, a->payload, b->payload).value());
  }
  // Comparing or subtracting a value with itself comes out as it does for zero.
  if (a == b && (traits_of(op).result == Result::Bool || op == Op::Sub || op == Op::Xor)) {
    return make(op, a.like(0), a.like(0));
  }
  if (a == b && (op == Op::And || op == Op::Or)) return a;
  return b.constant() ? with_constant(op, a, b) : Value();
}

}  // namespace

std::string_view op_name(Op op) { return traits_of(op).name; }

Value ValuePool::constant(Type type, int64_t number) {
  if (type == Type::Bool) number &= 1;
  if (type == Type::I32 || type == Type::F32) number = static_cast<int32_t>(number);
  return intern({.op = Op::Constant, .type = type, .payload = number});
}

Value ValuePool::read(Variable variable, Type type) {
  if (variable == 0) return word(0);
  return intern({.op = Op::Read, .type = type, .payload = variable, .reads = {variable}});
}

const Node*& ValuePool::slot_for(const Node& node) {
  constexpr uint64_t scatter = 0x9e3779b97f4a7c15;
  uint64_t hash = (node.payload * scatter + static_cast<uint64_t>(node.op)) * scatter;
  for (Value operand : node.operands()) {
    hash = (hash ^ reinterpret_cast<uintptr_t>(operand.operator->())) * scatter;
  }
  for (size_t index = hash >> 32;; ++index) {
    const Node*& slot = table_[index & (table_.size() - 1)];
    if (slot == nullptr ||
        (slot->op == node.op && slot->type == node.type && slot->payload == node.payload &&
         slot->operand_slots == node.operand_slots)) {
      return slot;
    }
  }
}

Value ValuePool::intern(Node node) {
  if (nodes_.size() * 2 > table_.size()) {
    table_.assign(table_.size() * 4, nullptr);
    for (const Node& old : nodes_) slot_for(old) = &old;
  }
  const Node*& slot = slot_for(node);
  if (slot == nullptr) {
    node.pool = this;
    for (Value operand : node.operands()) {
      node.reads |= operand->reads;
      node.size = std::min<uint64_t>(uint64_t{node.size} + operand->size, UINT32_MAX);
    }
    slot = &nodes_.emplace_back(node);
  }
  return Value(slot);
}

Value make(Op op, Value a, Value b, Value c) {
  const OpTraits& traits = traits_of(op);
  assert(traits.result != Result::Given);
  assert(c ? a->type == Type::Bool && b->type == c->type : !b || a->type == b->type);
  if (commutes(op) && a.constant()) std::swap(a, b);
  const Type type = traits.result == Result::Bool ? Type::Bool : c ? c->type : a->type;
  if (const Value simpler = simplified(op, type, a, b, c)) return simpler;
  return a->pool->intern(
      {.op = op, .type = type, .operand_count = traits.operand_count, .operand_slots = {a, b, c}});
}

Value convert(Op op, Type type, Value a) {
  assert(traits_of(op).result == Result::Given);
  if (a->type == type) return a;
  const bool keeps_bits = op == Op::SignExtend || op == Op::Truncate || op == Op::Bitcast;
  if (a.constant() && keeps_bits) return a->pool->constant(type, a->payload);
  if (a.constant() && op == Op::ZeroExtend) {
    return a->pool->constant(type, static_cast<uint32_t>(a->payload));
  }
  const bool undoes = (op == Op::Bitcast && a->op == Op::Bitcast) ||
                      (op == Op::Truncate && (a->op == Op::SignExtend || a->op == Op::ZeroExtend));
  if (undoes && a.operand(0)->type == type) return a.operand(0);
  return a->pool->intern({.op = op, .type = type, .operand_count = 1, .operand_slots = {a}});
}

Value substitute(Value value, const std::function<Value(Value)>& replacement) {
  if (value->op == Op::Read) return replacement(value);
  std::array<Value, 3> operands;
  for (size_t i = 0; i < value->operand_count; ++i) {
    operands[i] = substitute(value.operand(i), replacement);
  }
  if (operands == value->operand_slots) return value;
  if (traits_of(value->op).result == Result::Given) {
    return convert(value->op, value->type, operands[0]);
  }
  return make(value->op, operands[0], operands[1], operands[2]);
}

Displaced split_offset(Value value) {
  if (value.constant()) return {{}, value->payload};
  if (value->op == Op::Add && value.operand(1).constant()) {
    return {value.operand(0), value.operand(1)->payload};
  }
  return {value, 0};
}

}  // namespace marsc::ir
