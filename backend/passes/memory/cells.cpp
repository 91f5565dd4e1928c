#include "backend/passes/memory/cells.h"

#include <algorithm>
#include <ranges>

#include "backend/ir/liveness.h"

namespace marsc::backend {
namespace {

using namespace ir;

std::pair<Variable, Variable> cells_of_type(Type type) {
  if (type == Type::F32) return {var::first_single_cell, var::first_double_cell};
  if (type == Type::F64) return {var::first_double_cell, var::register_count};
  return {var::first_cell, var::first_single_cell};
}

Value extended(Value word, uint8_t size, bool sign_extends) {
  const int spare = 32 - 8 * size;
  if (!sign_extends) return word & (UINT32_MAX >> spare);
  return make(Op::ShiftRightSigned, word << spare, word.like(spare));
}

// From the first byte to beyond the last. A run takes in any gap that no pointer leads into.
using Run = std::pair<int64_t, int64_t>;

std::vector<Run> runs_of(RegisterSet slots, const Cells& cells,
                         const std::set<int64_t>& pointed_at) {
  std::set<Run> singles;
  for (Variable cell : slots) {
    const Place& place = cells.place_of(cell);
    singles.emplace(place.offset, place.offset + place.size);
  }
  std::vector<Run> runs;
  for (const auto& [begin, end] : singles) {
    const auto object =
        runs.empty() ? pointed_at.end() : pointed_at.lower_bound(runs.back().second);
    if (runs.empty() || (object != pointed_at.end() && *object < begin)) {
      runs.emplace_back(begin, end);
    }
    runs.back().second = std::max(runs.back().second, end);
  }
  return runs;
}

}  // namespace

Variable Cells::find(const Place& place) const {
  const auto found = cells_.find(place);
  return found == cells_.end() ? 0 : found->second;
}

Variable Cells::find_or_add(const Place& place) {
  if (const Variable cell = find(place)) return cell;
  const auto [first, end] = cells_of_type(place.type);
  const Variable cell = first + used_[place.type];
  if (cell == end) return 0;
  ++used_[place.type];
  cells_[place] = cell;
  places_[cell - var::first_cell] = place;
  if (place.is_in_frame) in_frame_.add(cell);
  return cell;
}

RegisterSet Cells::overlapping(const Place& place, RegisterSet among) const {
  RegisterSet found;
  for (Variable cell : place.is_in_frame ? among& in_frame_ : among - in_frame_) {
    const Place& other = place_of(cell);
    if (other.offset < place.offset + place.size && place.offset < other.offset + other.size) {
      found.add(cell);
    }
  }
  return found;
}

// Compilers copy floating-point numbers through general registers, a word at a time.
Value Cells::read(ValuePool& values, const Place& place, bool sign_extends,
                  RegisterSet cached) const {
  const auto held = [&](int64_t distance, uint8_t size, Type type) {
    const Variable cell = find({place.is_in_frame, place.offset + distance, size, type});
    return cached.contains(cell) ? values.read(cell) : Value();
  };
  if (const Value own = held(0, place.size, place.type)) {
    return place.size < 4 ? extended(own, place.size, sign_extends) : own;
  }
  if (place.size == 8) {
    const Value low = held(0, 4, Type::I32);
    const Value high = held(4, 4, Type::I32);
    if (!low || !high) return {};
    return bitcast(Type::F64, widen_unsigned(low) | widen_unsigned(high) << 32);
  }
  if (place.size < 4) return {};
  if (const Value other = held(0, 4, place.type == Type::I32 ? Type::F32 : Type::I32)) {
    return bitcast(place.type, other);
  }
  for (const int64_t before : {0, 4}) {
    const Value whole = held(-before, 8, Type::F64);
    if (whole) return bitcast(place.type, low_word(bitcast(Type::I64, whole) >> 8 * before));
  }
  return {};
}

// Dead code is still there, so a cell counts as read even where the pass relied only on knowing
// what it points at.
void guard_cells(const Module& module, Function& function, const Cells& cells,
                 const std::set<int64_t>& pointed_at) {
  const FlowGraph graph(function);
  const Liveness liveness(module, function, graph);
  for (BlockId id : graph.order()) {
    Block& block = function.blocks[id];
    RegisterSet live = liveness.before_terminator(block);
    std::vector<Statement> backwards;
    for (const Statement& s : std::views::reverse(block.statements)) {
      live = liveness.before(s, live);
      if (s.kind != Statement::Kind::GuardApart) {
        backwards.push_back(s);
        continue;
      }
      const int64_t overhang = s.length - 1;
      for (const auto& [begin, end] : runs_of(live & cells.in_frame(), cells, pointed_at)) {
        Statement& guard = backwards.emplace_back(s);
        guard.b = s.b + (begin - overhang);
        guard.length = end - begin + overhang;
      }
    }
    block.statements.assign(backwards.rbegin(), backwards.rend());
  }
}

}  // namespace marsc::backend
