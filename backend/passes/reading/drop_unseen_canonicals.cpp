// It does not matter which NaN a register holds if only arithmetic reads it before it is replaced.
#include <algorithm>
#include <ranges>

#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

RegisterSet read_to_the_bit(Value value) {
  if (!value) return {};
  if (value.variable()) return value->reads;
  RegisterSet found;
  for (Value operand : value->operands()) {
    if (!operand.variable() || !ignores_nan_bits(value->op)) found |= read_to_the_bit(operand);
  }
  return found;
}

void drop_in(Block& block) {
  RegisterSet unseen;
  for (Statement& s : std::views::reverse(block.statements)) {
    if (s.kind == Statement::Kind::Assign && s.a->op == Op::CanonicalNan &&
        unseen.contains(s.target)) {
      s.a = s.a.operand(0);
    }
    unseen = (unseen | s.writes()) - read_to_the_bit(s.a) - read_to_the_bit(s.b);
    if (s.hands_over()) unseen = {};
  }
}

}  // namespace

void drop_unseen_canonicals(const Module& module, Function& function) {
  if (!module.precise) std::ranges::for_each(function.blocks, drop_in);
}

}  // namespace marsc::backend
