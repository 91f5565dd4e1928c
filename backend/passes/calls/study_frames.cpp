// Guesses how each routine uses its stack frame and which registers it keeps, while routines are
// still as they were written.
#include <algorithm>
#include <numeric>
#include <set>

#include "backend/ir/flow_graph.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;
using isa::reg::fp;
using isa::reg::sp;

constexpr int64_t unbounded = int64_t{1} << 40;

std::optional<int64_t> offset_from(Variable base, Value value) {
  const Displaced parts = value ? split_offset(value) : Displaced();
  return parts.base && parts.base.variable() == base ? std::optional(parts.offset) : std::nullopt;
}

// The lowest offset from `base` that the function makes a pointer of. How far the object there
// reaches is not known, so all above may be part of it.
int64_t lowest_pointed_at(const Function& function, Variable base, int64_t through_fp) {
  int64_t lowest = unbounded;
  for (const Block& block : function.blocks) {
    for (const Statement& s : block.statements) {
      if (!s.result() || !s.reads().contains(base) || s.target == sp || s.target == base) continue;
      const int64_t offset = offset_from(base, s.result()).value_or(-unbounded);
      lowest = std::min(lowest, s.target == fp ? offset + through_fp : offset);
    }
  }
  return lowest;
}

bool is_kept_for_caller(Variable v) {
  constexpr Variable s0 = 16, s7 = 23;
  return (v >= s0 && v <= s7) || v == fp || v == isa::reg::ra;
}

// A register is saved only before the routine has changed it. Compilers spill through the same
// ones. Gives those that are restored.
RegisterSet mark_slots(Function& function) {
  const int64_t by_fp = lowest_pointed_at(function, fp, 0);
  const int64_t by_sp = lowest_pointed_at(function, sp, by_fp);
  std::vector<RegisterSet> changed_before(function.blocks.size());
  std::set<std::pair<Variable, int64_t>> saves;  // each with its offset
  RegisterSet restored;
  const FlowGraph graph(function);
  for (BlockId id : graph.order()) {
    RegisterSet changed = changed_before[id];
    for (Statement& s : function.blocks[id].statements) {
      changed |= s.writes();
      if (!s.is_access()) continue;
      const std::optional<int64_t> above_sp = offset_from(sp, s.a);
      const std::optional<int64_t> above_fp = offset_from(fp, s.a);
      if (!above_sp && !above_fp) continue;
      if (above_sp ? *above_sp < by_sp : *above_fp < by_fp) s.slot = Slot::Private;

      const Variable moved = s.b ? s.b.variable().value_or(0) : s.target;
      const std::pair save(moved, split_offset(s.a).offset);
      if (!is_kept_for_caller(moved) || (s.b ? changed.contains(moved) : !saves.contains(save)))
        continue;
      s.slot = Slot::Saved;
      saves.insert(save);
      changed.remove(moved);
      restored |= s.writes();
    }
    for (BlockId next : function.blocks[id].terminator.successors) changed_before[next] |= changed;
  }
  return restored;
}

// What a routine writes, or lets its callees write, and does not restore.
void guess_clobbers(Module& module, std::span<const RegisterSet> restored) {
  const size_t indirect = module.functions.size();  // stands for any target of a jump by register
  std::vector<RegisterSet> clobbers(indirect + 1);
  std::vector<std::vector<size_t>> callers(indirect + 1);
  for (const Function* target : module.indirect_targets()) {
    callers[module.index_of(*target)].push_back(indirect);
  }
  for (size_t index = 0; index < indirect; ++index) {
    for (const Block& block : module.functions[index].blocks) {
      for (const Statement& s : block.statements) clobbers[index] |= s.writes() - restored[index];
      const Terminator& exit = block.terminator;
      if (exit.kind != Terminator::Kind::Call && exit.kind != Terminator::Kind::TailJump) continue;
      const Function* callee = module.target_of(exit);
      callers[callee != nullptr ? module.index_of(*callee) : indirect].push_back(index);
    }
  }
  std::vector<size_t> work(indirect);
  std::iota(work.begin(), work.end(), 0);
  while (!work.empty()) {
    const size_t callee = work.back();
    work.pop_back();
    for (size_t caller : callers[callee]) {
      const RegisterSet news = clobbers[callee] - restored[caller] - clobbers[caller];
      clobbers[caller] |= news;
      if (!news.empty()) work.push_back(caller);
    }
  }
  for (Function& function : module.functions)
    function.clobbers = clobbers[module.index_of(function)];
  module.indirect_clobbers = clobbers[indirect];
}

// Relative to $sp on entry.
struct Pointers {
  static constexpr int64_t callers = -unbounded;

  int64_t stack = 0;
  int64_t frame = callers;

  bool operator==(const Pointers&) const = default;

  void apply(const Statement& s) {
    if (s.target != sp && s.target != fp) return;
    int64_t offset = unbounded;
    if (const auto step = offset_from(sp, s.result())) offset = stack + *step;
    if (const auto step = offset_from(fp, s.result()); step && frame != callers)
      offset = frame + *step;
    if (s.target == sp) stack = offset;
    if (s.target == fp) frame = s.result() ? offset : callers;
  }
};

// Not so where the callee pops the arguments, or the caller saves $fp.
bool keeps_frame(Function function) {
  forward_values(function);
  const FlowGraph graph(function);
  std::vector<std::optional<Pointers>> at_start(function.blocks.size());
  for (BlockId id : graph.order()) {
    const Block& block = function.blocks[id];
    Pointers pointers = at_start[id].value_or(Pointers());
    for (const Statement& s : block.statements) pointers.apply(s);
    const Terminator& exit = block.terminator;
    if (exit.kind == Terminator::Kind::Return && pointers != Pointers()) return false;
    for (BlockId next : exit.successors) {
      if (at_start[next].value_or(pointers).stack != pointers.stack) return false;
      if (!at_start[next]) at_start[next] = pointers;
    }
  }
  return true;
}

}  // namespace

void study_frames(Module& module) {
  std::vector<RegisterSet> restored(module.functions.size() + 1);
  std::ranges::transform(module.functions, restored.begin(), mark_slots);
  guess_clobbers(module, restored);
  const auto sets_fp = [](const Function& function) {
    return std::ranges::any_of(function.blocks, [](const Block& block) {
      return std::ranges::any_of(block.statements, [](const Statement& s) {
        return s.target == fp && offset_from(sp, s.result());
      });
    });
  };
  module.calls_keep_frames = std::ranges::any_of(module.functions, sets_fp) &&
                             std::ranges::all_of(module.functions, keeps_frame);
}

}  // namespace marsc::backend
