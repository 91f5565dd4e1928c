// Gives each pair of floating-point registers one name within a function.
//
// A pair that the function ever uses as a double stays a double, and its singles become that
// double's halves. Arithmetic on doubles then never pays for joining and splitting words.
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

Variable pair_of(Variable single) { return var::double_of(single - var::first_single); }

int shift_of(Variable single) { return single % 2 == 0 ? 0 : 32; }

Value pair_bits(ValuePool& values, Variable single) {
  return bitcast(Type::I64, values.read(pair_of(single)));
}

Value with_half(Variable single, Value half) {
  const int shift = shift_of(single);
  const Value kept = pair_bits(*half->pool, single) & ~(uint64_t{UINT32_MAX} << shift);
  return bitcast(Type::F64, kept | widen_unsigned(bitcast(Type::I32, half)) << shift);
}

RegisterSet halves_of_doubles(const Function& function) {
  const RegisterSet named = function.named_registers();
  RegisterSet halves;
  for (Variable v : named) {
    if (var::is_single(v) && named.contains(pair_of(v))) halves.add(v);
  }
  return halves;
}

}  // namespace

void pair_doubles(Function& function) {
  const RegisterSet halves = halves_of_doubles(function);
  if (halves.empty()) return;
  const auto read_half = [&](Value read) {
    const Variable v = read->payload;
    if (!halves.contains(v)) return read;
    return bitcast(Type::F32, low_word(pair_bits(*read->pool, v) >> shift_of(v)));
  };

  for (Block& block : function.blocks) {
    std::vector<Statement> statements;
    for (Statement s : block.statements) {
      s.substitute(read_half);
      const Variable target = s.target;
      if (halves.contains(target)) {
        if (s.kind == Statement::Kind::Load) {
          s.target = var::scratch;
          statements.push_back(s);
          s = {.a = s.a->pool->read(var::scratch), .pc = s.pc, .step = s.step};
        }
        s.target = pair_of(target);
        s.a = with_half(target, s.a);
      }
      statements.push_back(s);
    }
    block.statements = std::move(statements);
  }
}

}  // namespace marsc::backend
