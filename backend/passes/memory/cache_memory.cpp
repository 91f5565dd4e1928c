// Reads stack slots and labelled variables from cells, and gives each frame one guard.
//
// A store through an unknown pointer might reach any of them. The cells of labelled variables and
// of shared slots are given up there, and the store is guarded against reaching the private ones.
//
// A loop is at first assumed to keep all that is known before it. Each round of the analysis notes
// where a backward edge shows otherwise, and the code of the first round with no news is kept.
#include <algorithm>
#include <utility>

#include "backend/ir/flow_graph.h"
#include "backend/passes/memory/cells.h"
#include "backend/passes/memory/known_memory.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;
using isa::reg::fp;
using isa::reg::sp;
using Kind = Statement::Kind;

constexpr int most_rounds = 12;
constexpr size_t most_labelled_cells = 32;

class MemoryCacher {
 public:
  MemoryCacher(const Module& module, Function& function)
      : module_(module),
        values_(*module.values),
        function_(function),
        graph_(function),
        results_(function.blocks.size()) {}

  void run(PassStatistics& statistics) {
    if (!survey()) return;
    for (int round = 0; has_news_; ++round) {
      if (round == most_rounds) return;
      has_news_ = false;
      extents_.clear();
      pointed_at_.clear();
      frame_guards_.clear();
      loads_cached_ = 0;
      for (BlockId id : graph_.order()) rewrite(id);
    }
    for (const FrameGuard& guard : frame_guards_) complete(guard);
    for (BlockId id : graph_.order()) {
      function_.blocks[id].statements = std::move(results_[id].statements);
    }
    guard_cells(module_, function_, cells_, pointed_at_);
    statistics.loads_cached += loads_cached_;
  }

 private:
  struct Result {
    std::vector<Statement> statements;
    KnownMemory at_end;
    RegisterSet loaded;
    bool uses_frame = false;
  };

  // What earlier rounds have shown of a loop.
  struct Lessons {
    KnownMemory assumed;
    bool moves_stack = false;
    RegisterSet moved;  // pointers
    RegisterSet dropped;
    RegisterSet exposed;
  };

  struct FrameGuard {
    BlockId block;
    size_t index;
    Anchor anchor;
  };

  // False if there is nothing to do.
  bool survey() {
    const isa::MemoryLayout& layout = module_.program->layout();
    std::set<Place> labelled;
    for (const Block& block : function_.blocks) {
      for (const Statement& s : block.statements) {
        has_frame_ |= s.is_access() && s.segments == Segments::Stack;
        uses_fp_ |= s.is_access() && s.a->reads.contains(fp);
        const std::optional<Place> place = s.kind == Kind::Load ? labelled_place(s) : std::nullopt;
        if (place && labelled.size() < most_labelled_cells) labelled.insert(*place);
      }
    }
    has_frame_ &= layout.stack.first != layout.data.first;
    for (const Place& place : labelled) cells_.find_or_add(place);
    return has_frame_ || !labelled.empty();
  }

  static Type type_moved(const Statement& access) {
    if (access.b) return access.b->type;
    return access.size == 8 ? Type::F64 : register_type(access.target);
  }

  std::optional<Place> labelled_place(const Statement& access) const {
    const int64_t address = access.a.constant().value_or(-1);
    const isa::AddressRange data = module_.program->layout().data;
    if (address < data.first || address + access.size - 1 > data.last) return std::nullopt;
    if (address % access.size != 0) return std::nullopt;
    return Place{false, address, access.size, type_moved(access)};
  }

  Value address_of(const Place& place) const {
    if (!place.is_in_frame) return values_.word(place.offset);
    return values_.read(sp) + (place.offset - known_.offsets[sp]);
  }

  void take_anchor(size_t index) {
    known_.forget(cells_.in_frame());
    known_.anchor = {id_, index};
    known_.is_guarded = false;
    known_.pointers = has_frame_ ? RegisterSet{sp} : RegisterSet();
    known_.offsets[sp] = 0;
  }

  void keep_only_frame(bool with_fp) {
    known_.forget((RegisterSet::all_guest() | RegisterSet::all_cells()) -
                  RegisterSet{sp, with_fp && uses_fp_ ? fp : sp});
    known_.is_guarded = false;
  }

  void join_predecessors() {
    bool is_first = true;
    bool is_one_frame = true;
    known_ = {};
    for (BlockId from : graph_.predecessors(id_)) {
      if (graph_.is_backward(from, id_)) continue;
      const KnownMemory& other = results_[from].at_end;
      if (std::exchange(is_first, false)) known_ = other;
      is_one_frame &= known_.shares_frame(other);
      known_.is_guarded &= other.is_guarded;
      known_.pointers -= known_.disputed(other);
      known_.constants &= other.constants;
      known_.exposed |= other.exposed;
      known_.forget(RegisterSet::all_cells() - (known_.cached & other.cached));
    }
    if (is_first || !is_one_frame) take_anchor(0);
  }

  void begin_block(const Block& block) {
    join_predecessors();
    const bool follows_call = std::ranges::any_of(graph_.predecessors(id_), [&](BlockId from) {
      return function_.blocks[from].terminator.kind == Terminator::Kind::Call;
    });
    const Loop* loop = graph_.loop_headed_by(id_);
    if (block.is_entry || follows_call || (loop && !loop->is_closed())) {
      keep_only_frame(module_.program->statement_at(block.address) != nullptr);
    }
    if (loop != nullptr) {
      Lessons& lessons = lessons_[id_];
      if (lessons.moves_stack) take_anchor(0);
      known_.pointers -= lessons.moved;
      known_.forget(lessons.dropped);
      known_.exposed |= lessons.exposed & known_.cached;
      lessons.assumed = known_;
    }
    if ((block.is_entry || follows_call) && known_.pointers.contains(fp)) {
      Statement guard = guard_before(block, 0);
      guard.a = equal(values_.read(fp), address_of({true, known_.offsets[fp]}));
      out_.statements.push_back(guard);
    }
  }

  void learn_from_edge(Lessons& lessons) {
    const KnownMemory& assumed = lessons.assumed;
    const bool moves_stack =
        !assumed.shares_frame(known_) || (assumed.is_guarded && !known_.is_guarded);
    if (moves_stack && !std::exchange(lessons.moves_stack, true)) {
      has_news_ = true;
      return;
    }
    const RegisterSet moved = assumed.disputed(known_) - RegisterSet{sp};
    const RegisterSet dropped = assumed.cached - known_.cached;
    const RegisterSet exposed = (assumed.cached & known_.exposed) - assumed.exposed;
    has_news_ |= !(moved | dropped | exposed).empty();
    lessons.moved |= moved;
    lessons.dropped |= dropped;
    lessons.exposed |= exposed;
  }

  void rewrite(BlockId id) {
    const Block& block = function_.blocks[id];
    id_ = id;
    out_ = {};
    begin_block(block);
    for (size_t index = 0; index < block.statements.size(); ++index) {
      rewrite(block.statements[index]);
      if (has_frame_ && !known_.pointers.contains(sp)) take_anchor(index + 1);
    }
    if (const Loop* loop = graph_.loop_after(function_, id)) prepare_for(*loop, block);
    if (block.terminator.kind == Terminator::Kind::Call) keep_only_frame(module_.calls_keep_frames);
    for (BlockId next : block.terminator.successors) {
      if (graph_.is_backward(id, next)) learn_from_edge(lessons_[next]);
    }
    Result& result = results_[id];
    if (graph_.innermost_loop(id) != nullptr) {
      has_news_ |= out_.loaded != result.loaded || out_.uses_frame != result.uses_frame;
    }
    result = std::move(out_);
    result.at_end = known_;
  }

  void prepare_for(const Loop& loop, const Block& preheader) {
    const Lessons& lessons = lessons_[loop.header];
    RegisterSet wanted;
    bool uses_frame = false;
    for (BlockId id : loop.blocks) {
      wanted |= results_[id].loaded;
      uses_frame |= results_[id].uses_frame;
    }
    // One load after the loop is cheaper than a register and guards throughout.
    if (loop.parent == nullptr || !loop.parent->is_closed()) {
      known_.forget(known_.cached - (wanted | known_.constants | known_.pointers));
    }
    const Block& header = function_.blocks[loop.header];
    if (uses_frame && !lessons.moves_stack) guard_frame(guard_before(header, preheader.steps));
    for (Variable cell : wanted - known_.cached - lessons.dropped) {
      const Place& place = cells_.place_of(cell);
      if (place.is_in_frame && (lessons.moves_stack || !known_.is_guarded || !admit(place)))
        continue;
      out_.statements.push_back({.kind = Kind::Load,
                                 .size = place.size,
                                 .target = cell,
                                 .a = address_of(place),
                                 .pc = header.address,
                                 .step = preheader.steps});
      note_cached(cell, {}, place.is_in_frame);
    }
  }

  Statement guard_before(const Block& block, uint32_t step) const {
    return {
        .kind = Kind::Guard, .pc = block.address, .step = step, .resume_needs = block.resume_needs};
  }

  Statement guard_before(const Statement& s) const {
    return {.kind = Kind::Guard,
            .pc = s.pc,
            .step = s.step,
            .resume_needs = s.resume_needs | (module_.shown_at(s.pc) & module_.observable)};
  }

  bool admit(const Place& place) {
    return extents_[known_.anchor].include(place.offset, place.size);
  }

  // The guard's extent is known only once the round is over.
  void guard_frame(Statement guard) {
    if (std::exchange(known_.is_guarded, true)) return;
    guard.a = address_of({.is_in_frame = true});
    frame_guards_.push_back({id_, out_.statements.size(), known_.anchor});
    out_.statements.push_back(guard);
  }

  void complete(const FrameGuard& place) {
    const FrameExtent& extent = extents_[place.anchor];
    const int64_t begin = extent.aligned_offset +
                          ((extent.begin - extent.aligned_offset) & -int64_t{extent.alignment});
    Statement& guard = results_[place.block].statements[place.index];
    guard.kind = Kind::GuardSpan;
    guard.segments = Segments::Stack;
    guard.size = extent.alignment;
    guard.a = guard.a + begin;
    guard.length = extent.end - begin;
  }

  // The place in the frame that the statement uses, guarded, if it is one.
  std::optional<Place> frame_place(const Statement& s, Value address, uint8_t size, Type type) {
    const std::optional<int64_t> offset = known_.offset_of(address);
    if (!offset || (s.in_delay_slot && !known_.is_guarded)) return std::nullopt;
    const Place place{true, *offset, size, type};
    if (!admit(place)) return std::nullopt;
    if (!known_.is_guarded) guard_frame(guard_before(s));
    out_.uses_frame = true;
    return place;
  }

  void rewrite(Statement s) {
    if (s.is_access()) return rewrite_access(s);
    // No address in the stack has overflowed.
    if (s.checks_overflow() && frame_place(s, s.result(), 1, Type::I32)) s.drop_overflow_check();
    out_.statements.push_back(s);
    if (s.kind == Kind::Syscall) {
      // Only a service that waits for input has any to put in memory.
      if (s.service == nullptr || s.service->waits()) known_.forget(RegisterSet::all_cells());
      return known_.forget(s.writes());
    }
    if (s.target == 0) return;
    known_.assign(s.target, s.result());
    if (s.target != sp && known_.pointers.contains(s.target)) {
      pointed_at_.insert(known_.offsets[s.target]);
    }
  }

  void rewrite_access(Statement s) {
    std::optional<Place> place = frame_place(s, s.a, s.size, type_moved(s));
    Variable cell = 0;
    if (place) {
      s.checked = false;
      s.a = address_of(*place);
      if (s.slot != Slot::Saved) cell = cells_.find_or_add(*place);
    } else if (place = labelled_place(s); place) {
      cell = cells_.find(*place);
    }
    const bool is_private = place && place->is_in_frame && s.slot == Slot::Private;
    if (s.kind == Kind::Load) return rewrite_load(s, cell, is_private);

    if (place) {
      known_.forget(cells_.overlapping(*place, known_.cached));
    } else {
      before_unknown_store(s);
    }
    out_.statements.push_back(s);
    if (cell == 0) return;
    emit_assignment(s, cell, s.b);
    note_cached(cell, s.b, is_private);
  }

  void rewrite_load(Statement s, Variable cell, bool is_private) {
    const Variable target = s.target;
    if (cell == 0 || target == 0) {
      out_.statements.push_back(s);
      return known_.assign(target, {});
    }
    out_.loaded.add(cell);
    const Place& place = cells_.place_of(cell);
    const Value known = cells_.read(values_, place, s.sign_extends, known_.cached);
    if (!known) {
      s.target = cell;
      out_.statements.push_back(s);
    } else if (!known_.cached.contains(cell)) {
      emit_assignment(s, cell, known);
    }
    loads_cached_ += known ? 1 : 0;
    note_cached(cell, known_.cached.contains(cell) ? values_.read(cell) : Value(), is_private);
    const Value loaded = cells_.read(values_, place, s.sign_extends, known_.cached);
    emit_assignment(s, target, loaded);
    known_.assign(target, loaded);
  }

  void before_unknown_store(const Statement& store) {
    const std::optional<int64_t> address = store.a.constant();
    if (address && module_.program->layout().devices.contains(*address)) return;
    known_.forget(store.in_delay_slot ? known_.cached : known_.exposed);
    if ((known_.cached & cells_.in_frame()).empty()) return;
    Statement guard = guard_before(store);
    guard.kind = Kind::GuardApart;
    guard.a = store.a;
    guard.b = address_of({.is_in_frame = true});
    guard.length = store.size;
    out_.statements.push_back(guard);
  }

  void emit_assignment(const Statement& source, Variable target, Value value) {
    out_.statements.push_back({.in_delay_slot = source.in_delay_slot,
                               .target = target,
                               .a = value,
                               .pc = source.pc,
                               .step = source.step});
  }

  void note_cached(Variable cell, Value value, bool is_private) {
    known_.assign(cell, cells_.place_of(cell).size == 4 ? value : Value());
    known_.cached.add(cell);
    known_.exposed.remove(cell);
    if (!is_private) known_.exposed.add(cell);
  }

  const Module& module_;
  ValuePool& values_;
  Function& function_;
  const FlowGraph graph_;
  bool has_frame_ = false;
  bool uses_fp_ = false;
  Cells cells_;
  std::vector<Result> results_;
  std::map<BlockId, Lessons> lessons_;  // by header

  // Of this round.
  bool has_news_ = true;
  std::map<Anchor, FrameExtent> extents_;
  std::set<int64_t> pointed_at_;
  std::vector<FrameGuard> frame_guards_;
  uint32_t loads_cached_ = 0;

  // Of the block at hand.
  BlockId id_ = 0;
  KnownMemory known_;
  Result out_;
};

}  // namespace

void cache_memory(const Module& module, Function& function, PassStatistics& statistics) {
  MemoryCacher(module, function).run(statistics);
}

}  // namespace marsc::backend
