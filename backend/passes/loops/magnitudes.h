// Rules out overflow in sums of loaded values, from how large those values are.
//
// One trapping `add` of data keeps a whole array sum or stencil from being vectorised. But the
// guard can scan the words that the loop will read, which is far quicker than the loop itself, and
// from their greatest magnitude bound every sum in it.
#pragma once

#include "backend/passes/loops/loop_guard.h"

namespace marsc::backend {

// A statement of a loop's fast copy, with those of its operands that are linear.
struct FastStatement {
  ir::Statement statement;
  std::optional<Sweep> a = {};
  std::optional<Sweep> b = {};
  bool is_needless = false;
};

// `body` is the one path through the loop. Drops all of its overflow checks, or none.
bool bound_magnitudes(std::span<FastStatement* const> body, const ir::Loop& loop, ir::Value repeats,
                      ir::Function& function, LoopGuard& guard);

}  // namespace marsc::backend
