// Bounds how long compiled code runs without looking at the deadline.
//
// Emitters test it on entering a function and on returning from one that makes calls. A test on
// every cycle within a function is placed here.
#include <algorithm>
#include <ranges>

#include "backend/ir/liveness.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

// The most steps from a test or an entry to the next test or exit.
uint32_t longest_untested_path(const Function& function) {
  const auto is_cut = [&](BlockId id) {
    return function.blocks[id].tests_deadline || function.blocks[id].version == Version::Fast;
  };
  std::vector<uint32_t> unvisited_edges(function.blocks.size());
  for (const Block& block : function.blocks) {
    for (BlockId to : block.terminator.successors) unvisited_edges[to] += is_cut(to) ? 0 : 1;
  }
  std::vector<BlockId> ready;
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    if (unvisited_edges[id] == 0) ready.push_back(id);
  }

  std::vector<uint32_t> steps_before(function.blocks.size());
  uint32_t longest = 0;
  while (!ready.empty()) {
    const Block& block = function.blocks[ready.back()];
    const uint32_t steps = steps_before[ready.back()] + block.steps;
    ready.pop_back();
    longest = std::max(longest, steps);
    for (BlockId to : block.terminator.successors) {
      if (is_cut(to)) continue;
      steps_before[to] = std::max(steps_before[to], steps);
      if (--unvisited_edges[to] == 0) ready.push_back(to);
    }
  }
  return longest;
}

// A stretch can run through a leaf function and on into its caller.
uint32_t slack_of(const Module& module, uint32_t (*longest_within)(const Function&)) {
  uint32_t in_leaf = 0;
  uint32_t in_caller = 0;
  for (const Function* function : module.functions_and_copies()) {
    uint32_t& longest = function->makes_calls() ? in_caller : in_leaf;
    longest = std::max(longest, longest_within(*function));
  }
  return in_leaf + in_caller;
}

}  // namespace

void place_deadline_tests(const Module& module, Function& function) {
  const FlowGraph graph(function);
  const Liveness liveness(module, function, graph);
  for (BlockId id : graph.order()) {
    Block& block = function.blocks[id];
    // The interpreter may stop at a limit just after it takes over, and show the frame's registers.
    const RegisterSet always = module.precise ? module.observable : block.idle_operands;
    block.tests_deadline = graph.loop_headed_by(id) != nullptr;
    block.resume_needs = liveness.at_start(id) | module.shown_at(block.address) | always;
    RegisterSet live = liveness.before_terminator(block);
    for (Statement& s : std::views::reverse(block.statements)) {
      live = liveness.before(s, live);
      s.resume_needs = ((live | s.shown) & module.observable) | always;
    }
  }
}

uint32_t measure_slack(const Module& module) { return slack_of(module, longest_untested_path); }

// Between two tests no block runs twice.
uint32_t loosest_slack(const Module& module) {
  return slack_of(module, [](const Function& function) { return function.steps(); });
}

}  // namespace marsc::backend
