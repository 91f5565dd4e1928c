// Dominators after Cooper, Harvey and Kennedy; loops after Havlak, which also covers the loops with
// several ways in that `goto`-style assembly is full of.
#include "backend/ir/flow_graph.h"

#include <algorithm>
#include <ranges>

namespace marsc::ir {

FlowGraph::FlowGraph(const Function& function) : nodes_(function.blocks.size()) {
  search(function);
  for (uint32_t rank = 0; rank < order_.size(); ++rank) {
    const BlockId block = order_[rank];
    nodes_[block].rank = rank;
    for (BlockId successor : function.blocks[block].terminator.successors) {
      nodes_[successor].predecessors.push_back(block);
    }
  }
  find_dominators(function);
  std::vector<BlockId> claimed_by(nodes_.size(), none);
  for (BlockId block : std::views::reverse(order_)) find_loop(function, block, claimed_by);
}

void FlowGraph::search(const Function& function) {
  uint32_t clock = 0;
  std::vector<std::pair<BlockId, size_t>> path;  // each block with its next successor
  const auto discover = [&](BlockId block) {
    if (nodes_[block].discovered != none) return;
    nodes_[block].discovered = clock++;
    path.emplace_back(block, 0);
  };
  for (BlockId root = 0; root < nodes_.size(); ++root) {
    if (function.blocks[root].is_entry) discover(root);
    while (!path.empty()) {
      auto& [block, next] = path.back();
      const auto& successors = function.blocks[block].terminator.successors;
      if (next < successors.size()) {
        discover(successors[next++]);
      } else {
        nodes_[block].last_descendant = clock - 1;
        order_.push_back(block);
        path.pop_back();
      }
    }
  }
  std::ranges::reverse(order_);
}

BlockId FlowGraph::common_dominator(BlockId a, BlockId b) const {
  while (a != b && a != none && b != none) {
    BlockId& later = nodes_[a].rank > nodes_[b].rank ? a : b;
    later = nodes_[later].dominator;
  }
  return a == b ? a : none;
}

void FlowGraph::find_dominators(const Function& function) {
  for (bool first_round = true, changed = true; changed; first_round = false) {
    changed = first_round;
    for (BlockId block : order_) {
      if (function.blocks[block].is_entry) continue;
      BlockId dominator = predecessors(block).front();  // the earliest, so never a backward edge
      for (BlockId from : predecessors(block)) {
        if (!first_round || !is_backward(from, block))
          dominator = common_dominator(dominator, from);
      }
      changed |= nodes_[block].dominator != dominator;
      nodes_[block].dominator = dominator;
    }
  }
}

bool FlowGraph::dominates(BlockId a, BlockId b) const {
  while (b != none && nodes_[b].rank > nodes_[a].rank) b = nodes_[b].dominator;
  return a == b;
}

void FlowGraph::find_loop(const Function& function, BlockId header,
                          std::vector<BlockId>& claimed_by) {
  std::vector<BlockId> work;
  for (BlockId from : predecessors(header)) {
    if (is_backward(from, header)) work.push_back(from);
  }
  if (work.empty()) return;

  Loop& loop = loops_.emplace_back(Loop{.header = header, .blocks = {header}});
  claimed_by[header] = header;
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    if (claimed_by[block] == header) continue;
    const uint32_t discovered = nodes_[block].discovered;
    if (discovered < nodes_[header].discovered || discovered > nodes_[header].last_descendant) {
      loop.is_natural = false;
      continue;
    }
    claimed_by[block] = header;
    loop.blocks.push_back(block);
    loop.is_natural &= !function.blocks[block].is_entry;
    work.insert(work.end(), predecessors(block).begin(), predecessors(block).end());
  }
  std::ranges::sort(loop.blocks, {}, [&](BlockId block) { return nodes_[block].rank; });

  for (BlockId id : loop.blocks) {
    Loop*& innermost = nodes_[id].loop;
    if (innermost == nullptr) {
      innermost = &loop;
    } else if (innermost->header == id && innermost->parent == nullptr) {
      innermost->parent = &loop;
      loop.is_innermost = false;
    }
    const Block& block = function.blocks[id];
    loop.makes_calls |= block.terminator.kind == Terminator::Kind::Call;
    if (block.terminator.value) loop.uses |= block.terminator.value->reads;
    for (const Statement& s : block.statements) {
      loop.makes_syscalls |= s.kind == Statement::Kind::Syscall;
      if (s.kind != Statement::Kind::Syscall) loop.uses |= s.reads() | s.writes();
      loop.writes |= s.writes();
    }
  }
}

const Loop* FlowGraph::loop_headed_by(BlockId block) const {
  const Loop* loop = innermost_loop(block);
  return loop != nullptr && loop->header == block ? loop : nullptr;
}

const Loop* FlowGraph::loop_after(const Function& function, BlockId block) const {
  const Terminator& exit = function.blocks[block].terminator;
  if (exit.kind != Terminator::Kind::Jump) return nullptr;
  const BlockId header = exit.successors.front();
  const Loop* loop = loop_headed_by(header);
  if (loop == nullptr || !loop->is_closed() || function.blocks[header].is_entry) return nullptr;
  const auto fits = [&](BlockId from) { return is_backward(from, header) != (from == block); };
  return std::ranges::all_of(predecessors(header), fits) ? loop : nullptr;
}

bool FlowGraph::contains(const Loop& loop, BlockId block) const {
  const Loop* around = block < nodes_.size() ? innermost_loop(block) : nullptr;
  while (around != nullptr && around != &loop) around = around->parent;
  return around != nullptr;
}

void remove_unreachable_blocks(Function& function) {
  std::vector<BlockId> kept = FlowGraph(function).order();
  std::ranges::sort(kept);
  std::vector<BlockId> renumbered(function.blocks.size());
  std::vector<Block> blocks;
  for (BlockId id : kept) {
    renumbered[id] = blocks.size();
    blocks.push_back(std::move(function.blocks[id]));
  }
  for (Block& block : blocks) {
    for (BlockId& successor : block.terminator.successors) successor = renumbered[successor];
  }
  function.blocks = std::move(blocks);
}

}  // namespace marsc::ir
