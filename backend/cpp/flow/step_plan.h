// Decides where emitted code adds to its count of steps, and where it looks at the deadline.
//
// The counter may lag behind by any amount that is known at each place, because every site records
// that amount. So it needs an addition only where paths of different lengths meet: once in each
// loop and once in each two-way choice.
#pragma once

#include <optional>

#include "backend/ir/flow_graph.h"

namespace marsc::backend::cpp {

struct BlockSteps {
  int64_t added = 0;      // to the counter, at the start of the block
  int64_t uncounted = 0;  // steps before the block that the counter then lacks

  // A test of the deadline at the start of the block. That of a `while` loop comes after the loop's
  // condition, which changes nothing, and hands over at the condition's start.
  struct Poll {
    uint32_t pc;
    uint32_t steps_since;
  };
  std::optional<Poll> poll = {};

  int64_t uncounted_on_arrival() const { return uncounted + added; }
  bool is_silent() const { return added == 0 && !poll; }
};

// Indexed by block.
std::vector<BlockSteps> plan_steps(const ir::Function& function, const ir::FlowGraph& graph);

}  // namespace marsc::backend::cpp
