// The shape of a function's control flow: order, predecessors, dominators and loops.
#pragma once

#include "backend/ir/ir.h"

namespace marsc::ir {

// The blocks on cycles through one header, which is the target of their backward edges.
struct Loop {
  BlockId header;
  std::vector<BlockId> blocks = {};  // in the graph's order, so the header is first
  const Loop* parent = nullptr;
  bool is_innermost = true;
  bool is_natural = true;  // entered only through its header
  bool makes_calls = false;
  bool makes_syscalls = false;
  RegisterSet uses = {};  // read or written, other than by a syscall
  RegisterSet writes = {};

  // Whether what is known before it can be known within it.
  bool is_closed() const { return is_natural && !makes_calls; }
};

// A snapshot: changing the function's edges outdates it.
class FlowGraph {
 public:
  static constexpr BlockId none = UINT32_MAX;

  explicit FlowGraph(const Function& function);
  FlowGraph(const FlowGraph&) = delete;
  FlowGraph& operator=(const FlowGraph&) = delete;

  // The blocks that an entry reaches, in reverse postorder.
  const std::vector<BlockId>& order() const { return order_; }
  const std::vector<BlockId>& predecessors(BlockId block) const {
    return nodes_[block].predecessors;
  }
  bool is_backward(BlockId from, BlockId to) const { return nodes_[to].rank <= nodes_[from].rank; }

  // `none` for a block that only the outside dominates, such as an entry.
  BlockId immediate_dominator(BlockId block) const { return nodes_[block].dominator; }
  bool dominates(BlockId a, BlockId b) const;

  // Inner loops come before the loops that hold them.
  const std::deque<Loop>& loops() const { return loops_; }
  const Loop* innermost_loop(BlockId block) const { return nodes_[block].loop; }
  const Loop* loop_headed_by(BlockId block) const;
  // The closed loop that the block leads straight into, if that is the only way in.
  const Loop* loop_after(const Function& function, BlockId block) const;
  bool contains(const Loop& loop, BlockId block) const;

 private:
  struct BlockNode {
    std::vector<BlockId> predecessors;
    uint32_t rank = none;  // in `order_`
    uint32_t discovered = none;
    uint32_t last_descendant = 0;  // its `discovered`
    BlockId dominator = none;
    Loop* loop = nullptr;
  };

  void search(const Function& function);
  void find_dominators(const Function& function);
  BlockId common_dominator(BlockId a, BlockId b) const;
  void find_loop(const Function& function, BlockId header, std::vector<BlockId>& claimed_by);

  std::vector<BlockNode> nodes_;
  std::vector<BlockId> order_;
  std::deque<Loop> loops_;
};

// Drops the blocks that no entry reaches, and renumbers the rest.
void remove_unreachable_blocks(Function& function);

}  // namespace marsc::ir
