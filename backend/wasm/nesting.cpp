// Pieces are numbered in reverse postorder of their first blocks. Among the parts of one loop every
// edge but a backward one then leads to a higher number, even where it enters a loop by the side.
#include "backend/wasm/nesting.h"

#include <algorithm>

namespace marsc::backend::wasm {

using ir::BlockId;
using ir::FlowGraph;

Nesting::Nesting(const ir::Function& function, const FlowGraph& graph)
    : graph_(graph), pieces_(1), piece_of_(function.blocks.size()) {
  const auto piece_for = [&](const ir::Loop* loop) { return loop ? loop_of(loop->header) : root; };
  for (BlockId id : graph.order()) {
    const ir::Loop* loop = graph.loop_headed_by(id);
    const uint32_t parent =
        loop ? add({id, loop, piece_for(loop->parent)}) : piece_for(graph.innermost_loop(id));
    piece_of_[id] = add({id, nullptr, parent});
  }
  first_source_.resize(pieces_.size(), UINT32_MAX);
  for (BlockId id : graph.order()) {
    if (function.blocks[id].is_entry) note_edge(FlowGraph::none, id);
    for (BlockId to : function.blocks[id].terminator.successors) {
      if (!graph.is_backward(id, to)) note_edge(id, to);
    }
  }
  place_blocks(root);
}

uint32_t Nesting::add(Piece piece) {
  pieces_[piece.parent].parts.push_back(pieces_.size());
  pieces_.push_back(std::move(piece));
  return pieces_.size() - 1;
}

std::vector<uint32_t> Nesting::way_to(BlockId from, BlockId to) const {
  std::vector<uint32_t> way = {piece_of_[to]};
  for (uint32_t parent = pieces_[way.back()].parent;
       parent != root && !graph_.contains(*pieces_[parent].loop, from);
       parent = pieces_[parent].parent) {
    way.push_back(parent);
  }
  std::ranges::reverse(way);
  return way;
}

bool Nesting::follows(BlockId block, uint32_t piece) const {
  for (uint32_t before = piece_of_[block]; before != root; before = pieces_[before].parent) {
    const std::vector<uint32_t>& siblings = pieces_[pieces_[before].parent].parts;
    const auto next = std::ranges::upper_bound(siblings, before);
    if (next != siblings.end()) return *next == piece;
  }
  return false;
}

// The top of a loop counts as a source with the loop's own number, which is below its parts'.
void Nesting::note_edge(BlockId from, BlockId to) {
  const std::vector<uint32_t> way = way_to(from, to);
  const uint32_t level = pieces_[way.front()].parent;
  uint32_t source = from == FlowGraph::none ? root : piece_of_[from];
  while (source != root && pieces_[source].parent != level) source = pieces_[source].parent;
  first_source_[way.front()] = std::min(first_source_[way.front()], source);

  for (const uint32_t inner : std::span(way).subspan(1)) {
    Piece& piece = pieces_[inner];
    Piece& loop = pieces_[piece.parent];
    if (piece.door != 0 || piece.block == loop.block) continue;
    loop.doors.push_back(inner);
    piece.door = loop.doors.size();
    first_source_[inner] = piece.parent;
  }
}

// A `block` opens as late as it can, but must hold each of those that it would otherwise cross.
void Nesting::place_blocks(uint32_t parent) {
  std::vector<std::pair<uint32_t, uint32_t>> outermost;  // where each starts and ends
  for (const uint32_t part : pieces_[parent].parts) {
    if (uint32_t start = first_source_[part]; start != UINT32_MAX) {
      for (; !outermost.empty() && outermost.back().second > start; outermost.pop_back()) {
        start = std::min(start, outermost.back().first);
      }
      outermost.emplace_back(start, part);
      (start == parent ? pieces_[start].opens_at_top : pieces_[start].opens).push_back(part);
      pieces_[part].is_target = true;
    }
    if (pieces_[part].loop != nullptr) {
      place_blocks(part);
    } else {
      order_.push_back(pieces_[part].block);
    }
  }
  std::ranges::reverse(pieces_[parent].opens_at_top);
  for (const uint32_t part : pieces_[parent].parts) std::ranges::reverse(pieces_[part].opens);
}

}  // namespace marsc::backend::wasm
