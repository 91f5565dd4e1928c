#include "backend/cpp/prepare.h"

#include <algorithm>
#include <ranges>

#include "backend/ir/liveness.h"
#include "backend/lift/lift.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend::cpp {
namespace {

using namespace ir;
using Exit = Terminator::Kind;
using isa::reg::at;
using isa::reg::ra;

bool calls_interpreter(const Block& block) {
  return (block.terminator.kind == Exit::Leave && !block.terminator.ends_run) ||
         std::ranges::any_of(block.statements, &Statement::is_guard);
}

// Whether the block does more with a code address than to link, save, restore and return.
bool may_compute_code_address(const Block& block) {
  const Terminator& exit = block.terminator;
  const bool transfers = exit.kind == Exit::Call || exit.kind == Exit::TailJump;
  if (transfers && !exit.value.constant()) return true;
  return std::ranges::any_of(block.statements, [&](const Statement& s) {
    if (s.kind == Statement::Kind::Store) return s.a->reads.contains(ra);
    const bool links = exit.kind == Exit::Call && s.pc == exit.pc;
    const bool sets = s.target == ra && s.kind != Statement::Kind::Load && !links;
    return sets || s.reads().contains(ra);
  });
}

bool passes_at_across_calls(const Module& module, const Function& function) {
  const FlowGraph graph(function);
  const Liveness liveness(module, function, graph);
  return std::ranges::any_of(graph.order(), [&](BlockId id) {
    const Block& block = function.blocks[id];
    const bool calls = block.terminator.kind == Exit::Call;
    return (block.is_entry && liveness.at_start(id).contains(at)) ||
           (calls && liveness.at_start(block.terminator.successors.front()).contains(at));
  });
}

// Only a jump into the middle of a pseudo-instruction can see what an earlier one left in $at.
// Where a program shows no sign of that, those assignments are dropped, and the runtime refuses the
// jump.
bool try_to_omit_at(Module& module) {
  if (module.precise) return false;
  const RegisterSet observable = module.observable;
  module.observable.remove(at);
  for (const Function& function : module.functions) {
    if (std::ranges::any_of(function.blocks, calls_interpreter) ||
        std::ranges::any_of(function.blocks, may_compute_code_address) ||
        passes_at_across_calls(module, function)) {
      module.observable = observable;
      return false;
    }
  }
  return true;
}

// The interpreter can only find itself in a function that calls it or calls other functions. It
// should not be left to run that function's loops for good.
void add_resume_points(Prepared& prepared, Function& function) {
  const bool exposed =
      function.makes_calls() || std::ranges::any_of(function.blocks, calls_interpreter);
  const FlowGraph graph(function);
  for (const Loop& loop : graph.loops()) {
    if (prepared.module.precise || (exposed && loop.parent == nullptr)) {
      function.blocks[loop.header].is_entry = true;
    }
  }
  for (const Block& block : std::span(function.blocks).subspan(1)) {
    if (block.is_entry) prepared.resume_points.insert(block.address);
  }
}

uint32_t pairs_used_as_doubles(const Function& function) {
  RegisterSet named;
  uint64_t service_singles = 0;
  for (const Block& block : function.blocks) {
    if (block.terminator.value) named |= block.terminator.value->reads;
    for (const Statement& s : block.statements) {
      if (s.kind != Statement::Kind::Syscall) named |= s.reads() | s.writes();
      if (s.service != nullptr) service_singles |= (s.service->reads | s.service->writes) >> 32;
    }
  }
  uint32_t pairs = (service_singles & 0xaaaaaaaa) >> 1;
  for (Variable v : named) {
    if (var::is_double(v)) pairs |= 1U << 2 * (v - var::first_double);
  }
  return pairs;
}

RegisterSet read_to_the_bit(Value value) {
  if (!value) return {};
  if (value.variable()) return value->reads;
  RegisterSet found;
  for (Value operand : value->operands()) {
    if (!operand.variable() || !ignores_nan_bits(value->op)) found |= read_to_the_bit(operand);
  }
  return found;
}

// It does not matter which NaN a register holds if only arithmetic reads it before it is replaced.
void drop_unseen_canonicals(Block& block) {
  RegisterSet unseen;
  for (Statement& s : std::views::reverse(block.statements)) {
    if (s.kind == Statement::Kind::Assign && s.a->op == Op::CanonicalNan &&
        unseen.contains(s.target)) {
      s.a = s.a.operand(0);
    }
    unseen = (unseen | s.writes()) - read_to_the_bit(s.a) - read_to_the_bit(s.b);
    if (s.is_guard() || s.kind == Statement::Kind::Syscall) unseen = {};
  }
}

}  // namespace

Prepared prepare(const isa::Program& program, bool simplify) {
  Prepared prepared{.module = lift(program, /*precise=*/false), .is_simplified = simplify};
  Module& module = prepared.module;
  prepared.omits_at = simplify && try_to_omit_at(module);
  for (Function& function : module.functions) add_resume_points(prepared, function);
  run_passes(module, {.simplify = simplify, .restructure = false, .propagate_constants = false});
  for (Function& function : module.functions) {
    prepared.doubles |= pairs_used_as_doubles(function);
    if (simplify && !module.precise) std::ranges::for_each(function.blocks, drop_unseen_canonicals);
  }
  return prepared;
}

}  // namespace marsc::backend::cpp
