// Fits any flow graph into WebAssembly's nested blocks and loops, copying nothing.
//
// The blocks are put in an order in which each loop is in one piece, so that an edge either goes
// forward, out of a `block` that ends at its target, or back to the top of a `loop`. An edge into
// the middle of a loop goes to its top instead, having named a *door* there by which to go on.
#pragma once

#include "backend/ir/flow_graph.h"

namespace marsc::backend::wasm {

class Nesting {
 public:
  // A block, or a whole loop.
  struct Piece {
    ir::BlockId block;  // the first
    const ir::Loop* loop = nullptr;
    uint32_t parent = 0;               // the loop that it is in, or `root`
    std::vector<uint32_t> parts = {};  // of a loop, in order
    std::vector<uint32_t> doors = {};  // those of the parts that the top can go straight on to
    uint32_t door = 0;                 // its number among its parent's, from 1, if it is one
    // The pieces whose `block`s open just before this one, outermost first. Those in
    // `opens_at_top` come before the choice of a door.
    std::vector<uint32_t> opens = {};
    std::vector<uint32_t> opens_at_top = {};
    bool is_target = false;  // a `block` ends just before it
  };
  // The function, whose top is where its entries are chosen.
  static constexpr uint32_t root = 0;

  Nesting(const ir::Function& function, const ir::FlowGraph& graph);

  const Piece& operator[](uint32_t piece) const { return pieces_[piece]; }
  size_t size() const { return pieces_.size(); }
  // All the blocks, as they are laid out.
  const std::vector<ir::BlockId>& order() const { return order_; }

  // For a forward edge: the piece that it branches to, and then each piece within that down to the
  // block. `from` is FlowGraph::none for an entry.
  std::vector<uint32_t> way_to(ir::BlockId from, ir::BlockId to) const;
  // Whether control comes to that piece by running off the end of the block.
  bool follows(ir::BlockId block, uint32_t piece) const;
  // The loop that has this header.
  uint32_t loop_of(ir::BlockId header) const { return pieces_[piece_of_[header]].parent; }

 private:
  uint32_t add(Piece piece);
  void note_edge(ir::BlockId from, ir::BlockId to);
  void place_blocks(uint32_t parent);

  const ir::FlowGraph& graph_;
  std::vector<Piece> pieces_;
  std::vector<uint32_t> piece_of_;      // by block
  std::vector<uint32_t> first_source_;  // by piece: the earliest sibling that branches to it
  std::vector<ir::BlockId> order_;
};

}  // namespace marsc::backend::wasm
