// Joins branches that share a target into conditions with `&&` and `||`.
#pragma once

#include "backend/cpp/flow/step_plan.h"
#include "backend/cpp/text/expressions.h"

namespace marsc::backend::cpp {

// When a block's branch is taken.
struct Condition {
  Expression holds;
  Expression fails;
  ir::RegisterSet reads = {};
  int tests = 1;
};

// Indexed by block. A block whose test joins its predecessor's becomes unreachable, unless it is
// one of `kept`.
std::vector<Condition> join_conditions(ir::Function& function, const std::vector<BlockSteps>& plan,
                                       const std::vector<ir::BlockId>& kept, Names& names,
                                       uint32_t doubles);

}  // namespace marsc::backend::cpp
