// Uses range analysis to propagate constants, decide branches, and drop checks that cannot fail.
#include <algorithm>

#include "backend/passes/checks/ranges.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

bool is_safe_access(const Module& module, const Statement& access, const Facts& facts) {
  const Range address = facts.range_of(access.a);
  const int64_t wrap = address.high < 0 ? int64_t{1} << 32 : 0;
  const bool is_kernel_data = address.low + wrap >= module.program->layout().kernel_data.first;
  if (is_kernel_data && !facts.with_constants(access.a).constant()) return false;  // see `checked`
  return address.zero_bits >= std::countr_zero(access.size) &&
         module.is_ordinary(address.low + wrap, address.high + wrap + access.size - 1);
}

// A store of up to eight bytes there.
bool is_below_stack(const Module& module, Range address) {
  return address.high + 8 <= module.program->layout().stack.first;
}

void simplify(const Module& module, Statement& s, const Facts& facts, bool propagates) {
  if (propagates && s.a) s.a = facts.with_constants(s.a);
  if (propagates && s.b) s.b = facts.with_constants(s.b);
  if (s.checks_overflow() && facts.exact_result(s).fits_word()) s.drop_overflow_check();
  if (s.checked && is_safe_access(module, s, facts)) s.checked = false;
  if (s.kind == Statement::Kind::GuardApart && is_below_stack(module, facts.range_of(s.a))) {
    s.kind = Statement::Kind::Guard;
    s.a = equal(s.a, s.a);
    s.b = {};
  }
  if (s.kind == Statement::Kind::Syscall && s.service == nullptr) {
    const auto number = facts.range_of(module.values->read(isa::reg::v0)).constant();
    if (number) s.service = isa::find_syscall(*number);
  }
}

void simplify(Terminator& terminator, const Function& function, const Facts& facts,
              bool propagates) {
  using enum Terminator::Kind;
  if (!terminator.value) return;
  if (propagates) terminator.value = facts.with_constants(terminator.value);
  const auto number = facts.range_of(terminator.value).constant();
  if (!number || terminator.kind == Call) return;

  std::vector<BlockId>& successors = terminator.successors;
  if (terminator.kind == Branch) {
    successors = {successors[*number != 0 ? 0 : 1]};
  } else {
    std::erase_if(successors, [&](BlockId id) {
      return function.blocks[id].address != static_cast<uint32_t>(*number);
    });
  }
  if (successors.empty()) return;
  terminator.kind = Jump;
  terminator.value = {};
}

}  // namespace

void prove_checks(const Module& module, Function& function, PassStatistics& statistics,
                  bool propagates) {
  const FlowGraph graph(function);
  const RangeAnalysis analysis(function, graph);
  for (BlockId id : graph.order()) {
    Block& block = function.blocks[id];
    Facts facts = analysis.at_start(id);
    for (Statement& s : block.statements) {
      const Statement original = s;
      simplify(module, s, facts, propagates);
      facts.apply(original);
      if (original.can_fault() && !s.can_fault()) ++statistics.checks_proved;
    }
    simplify(block.terminator, function, facts, propagates);
  }
  remove_unreachable_blocks(function);
}

}  // namespace marsc::backend
