// An IR function as a WebAssembly function: entries, edges, calls and returns.
//
// Each variable is a local. The register plan says which hold a value at the start of a block, and
// each edge does what is needed to make that so.
#include <algorithm>

#include "backend/wasm/loops/fast_loop.h"
#include "backend/wasm/nesting.h"
#include "backend/wasm/statement_emitter.h"

namespace marsc::backend::wasm {
namespace {

using enum Opcode;
using ir::BlockId;
using ir::FlowGraph;
using ir::Terminator;

constexpr size_t fewest_table_cases = 4;
constexpr uint32_t most_words_per_case = 64;
constexpr uint32_t longest_table = 50'000;  // engines refuse 65,521

void for_temporaries(ir::Value value, const std::function<void(ir::Variable)>& visit) {
  if (!value) return;
  if (value.variable() >= ir::var::first_temporary) visit(*value.variable());
  for (const ir::Value operand : value->operands()) for_temporaries(operand, visit);
}

// By block: the temporaries that nothing after it needs.
std::vector<std::vector<ir::Variable>> last_uses(const ir::Function& function,
                                                 const FlowGraph& graph, const Nesting& nesting) {
  std::vector<size_t> position(function.blocks.size());
  std::map<const ir::Loop*, size_t> end_of;
  for (size_t index = 0; const BlockId id : nesting.order()) {
    position[id] = index++;
    for (const ir::Loop* loop = graph.innermost_loop(id); loop; loop = loop->parent) {
      end_of[loop] = position[id];
    }
  }
  std::map<ir::Variable, std::pair<BlockId, size_t>>
      lives;  // where assigned, and the last position
  for (const BlockId id : nesting.order()) {
    const auto use = [&](ir::Variable temporary) {
      auto& [home, last] = lives.try_emplace(temporary, id, 0).first->second;
      last = std::max(last, position[id]);
      for (const ir::Loop* loop = graph.innermost_loop(id); loop && !graph.contains(*loop, home);
           loop = loop->parent) {
        last = std::max(last, end_of[loop]);
      }
    };
    for (const ir::Statement& s : function.blocks[id].statements) {
      if (s.target >= ir::var::first_temporary) use(s.target);
      for_temporaries(s.a, use);
      for_temporaries(s.b, use);
    }
    for_temporaries(function.blocks[id].terminator.value, use);
  }
  std::vector<std::vector<ir::Variable>> ending(function.blocks.size());
  for (const auto& [temporary, life] : lives) {
    ending[nesting.order()[life.second]].push_back(temporary);
  }
  return ending;
}

class FunctionEmitter {
 public:
  FunctionEmitter(Unit& unit, const ir::Function& source)
      : unit_(unit),
        source_(source),
        graph_(source),
        liveness_(unit.source, source, graph_),
        plan_(plan_registers(unit.source, source, graph_, liveness_)),
        nesting_(source, graph_),
        last_uses_(last_uses(source, graph_, nesting_)),
        marks_(nesting_.size()),
        code_(guest_signature()),
        body_(unit, source, code_),
        state_(body_.state),
        makes_calls_(source.makes_calls()) {}

  const Code& run() {
    emit_parts(Nesting::root);
    for (const size_t blank : frame_sizes_) code_.fill_in(blank, frame_size(code_));
    return code_.op(Unreachable);
  }

 private:
  struct Marks {
    Label before{};             // the `block` that ends at the piece
    Label top{};                // of a loop
    std::optional<Local> door;  // of a loop: zero, except on the way to one of its doors
  };

  struct Case {
    uint32_t address;
    Label label;
  };

  void emit_parts(uint32_t parent) {
    const auto open = [&](const std::vector<uint32_t>& targets) {
      for (const uint32_t target : targets) marks_[target].before = code_.block();
    };
    open(nesting_[parent].opens_at_top);
    if (parent == Nesting::root) emit_entries();
    if (!nesting_[parent].doors.empty()) choose_door(parent);
    for (const uint32_t part : nesting_[parent].parts) {
      const Nesting::Piece& piece = nesting_[part];
      if (piece.is_target) code_.end();
      open(piece.opens);
      if (piece.loop == nullptr) {
        emit_block(piece.block);
      } else {
        emit_loop(part);
      }
    }
  }

  void emit_loop(uint32_t piece) {
    const ir::Loop& loop = *nesting_[piece].loop;
    std::optional<FastLoop> fast;
    if (source_.blocks[loop.header].version == ir::Version::Fast) {
      state_ = plan_[loop.header];
      try_vectors(loop, fast.emplace(code_, body_, Sweeps(source_, graph_, loop)));
    }
    marks_[piece].top = code_.loop();
    if (fast) fast->advance_pointers();
    emit_parts(piece);
    code_.end();
  }

  void try_vectors(const ir::Loop& loop, FastLoop& fast) {
    const std::optional<VectorPlan> plan =
        plan_vectors(source_, graph_, liveness_, loop, fast.sweeps(), state_.steps_per_iteration);
    if (!plan) return;
    ++unit_.statistics.loops_vectorised;
    fast.emit_vectors(*plan, [&] {
      for (const auto& [v, value] : plan->results) {
        state_.held.add(v);
        state_.dirty.add(v);
      }
      state_.uncounted_steps = state_.steps_per_iteration;
      side_edge(plan->exit->first, plan->exit->second);
    });
  }

  Local door_of(uint32_t loop) {
    std::optional<Local>& door = marks_[loop].door;
    if (!door) door = code_.add_local(ValueType::I32);
    return *door;
  }

  void choose_door(uint32_t loop) {
    const Local door = door_of(loop);
    std::vector<Label> labels;
    for (const uint32_t part : nesting_[loop].doors) labels.push_back(marks_[part].before);
    const Local chosen = code_.acquire(ValueType::I32);
    code_.get(door).tee(chosen).i32(0).set(door).begin_if(Odds::Rare);
    code_.get(chosen).add32(-1).br_table(labels, labels.back()).end().release(chosen);
  }

  // Opens a `block` for each of `targets`, has `choose` branch to them, and makes each an edge.
  void emit_choice(BlockId from, std::span<const BlockId> targets,
                   const std::function<void(std::span<const Label>)>& choose) {
    std::vector<Label> labels(targets.size());
    std::generate(labels.rbegin(), labels.rend(), [&] { return code_.block(); });
    choose(labels);
    for (const BlockId to : targets) {
      code_.end();
      side_edge(from, to);
    }
  }

  void emit_entries() {
    const std::vector<BlockId> entries = source_.entries();
    if (entries.size() > 1) {
      code_.get(parameter::entry).begin_if(Odds::Rare);
      emit_choice(FlowGraph::none, std::span(entries).subspan(1), [&](auto labels) {
        code_.get(parameter::entry).add32(-1).br_table(labels, labels.back());
      });
      code_.end();
    }
    const auto leave_if = [&] {
      code_.begin_if(Odds::Rare);
      body_.leave(source_.address(), 0, {});
      code_.end();
    };
    if (!source_.blocks.front().tests_deadline) {
      test_deadline(code_.get(parameter::steps));
      leave_if();
    }
    const auto goes_deeper = [](const ir::Block& block) {
      return block.terminator.kind == Terminator::Kind::Call ||
             block.terminator.kind == Terminator::Kind::TailJump;
    };
    if (std::ranges::any_of(source_.blocks, goes_deeper)) {
      code_.get(parameter::room).i32(0).op(I32LtS);
      leave_if();
    }
    side_edge(FlowGraph::none, 0);
  }

  void emit_block(BlockId id) {
    const ir::Block& block = source_.blocks[id];
    state_ = plan_[id];
    if (block.tests_deadline) poll_if_due(block);
    for (const ir::Statement& statement : block.statements) body_.emit(statement);
    body_.forget_places();
    state_.uncounted_steps += block.steps;
    if (block.terminator.value) body_.hold(block.terminator.value->reads);
    emit_terminator(id);
    for (const ir::Variable temporary : last_uses_[id]) body_.release_temporary(temporary);
  }

  void poll_if_due(const ir::Block& block) {
    body_.push_steps();
    test_deadline(code_);
    code_.begin_if(Odds::Rare);
    code_.get(parameter::context);
    body_.push_steps();
    call(code_, Routine::Poll).begin_if();
    body_.leave(block.address, 0, block.resume_needs);
    code_.end().end();
  }

  // What an edge does to bring the state to what its target expects.
  struct Edge {
    ir::RegisterSet stored;
    ir::RegisterSet loaded;
    ir::RegisterSet settled;
    int64_t counted = 0;            // steps
    bool leaves_fast_loop = false;  // whose iterations must be counted too
    std::vector<uint32_t> doors;
    uint32_t piece = 0;  // that it branches to
    Label label{};

    bool only_branches() const {
      return (stored | loaded | settled).empty() && counted == 0 && !leaves_fast_loop &&
             doors.empty();
    }
  };

  Edge edge(BlockId from, BlockId to) const {
    const ir::Residence& plan = plan_[to];
    Edge edge;
    edge.stored =
        (state_.dirty & liveness_.at_start(to) & ir::RegisterSet::all_guest()) - plan.dirty;
    edge.loaded = plan.held - state_.held;
    edge.settled = (state_.raw & plan.held) - plan.raw;
    edge.counted = state_.uncounted_steps - plan.uncounted_steps;
    edge.leaves_fast_loop = state_.steps_per_iteration != 0 && plan.steps_per_iteration == 0;
    if (from != FlowGraph::none && graph_.is_backward(from, to)) {
      edge.counted -= plan.steps_per_iteration;
      edge.label = marks_[nesting_.loop_of(to)].top;
      return edge;
    }
    const std::vector<uint32_t> way = nesting_.way_to(from, to);
    edge.piece = way.front();
    edge.label = marks_[edge.piece].before;
    for (const uint32_t inner : std::span(way).subspan(1)) {
      if (nesting_[inner].door != 0) edge.doors.push_back(inner);
    }
    return edge;
  }

  void cross(const Edge& edge) {
    body_.store(edge.stored);
    body_.hold(edge.loaded);
    for (const ir::Variable v : edge.settled) body_.settle(body_.local_of(v), ir::register_type(v));
    if (edge.leaves_fast_loop) {
      body_.push_steps(edge.counted - state_.uncounted_steps);
      code_.set(parameter::steps);
    } else if (edge.counted != 0) {
      code_.get(parameter::steps).add64(edge.counted).set(parameter::steps);
    }
    for (const uint32_t door : edge.doors) {
      code_.i32(nesting_[door].door).set(door_of(nesting_[door].parent));
    }
  }

  // Leaves the state as it was.
  void side_edge(BlockId from, BlockId to) {
    const ir::Residence before = state_;
    const Edge way = edge(from, to);
    cross(way);
    code_.br(way.label);
    state_ = before;
  }

  void last_edge(BlockId from, BlockId to) {
    const Edge way = edge(from, to);
    cross(way);
    if (!nesting_.follows(from, way.piece)) code_.br(way.label);
  }

  // If the condition on the stack holds.
  void conditional_edge(BlockId from, BlockId to, Odds odds) {
    if (const Edge way = edge(from, to); way.only_branches()) {
      code_.br_if(way.label, odds);
      return;
    }
    code_.begin_if(odds);
    side_edge(from, to);
    code_.end();
  }

  void emit_terminator(BlockId id) {
    const Terminator& terminator = source_.blocks[id].terminator;
    switch (terminator.kind) {
      case Terminator::Kind::Jump: return last_edge(id, terminator.successors.front());
      case Terminator::Kind::Branch: return emit_branch(id);
      case Terminator::Kind::Call: return emit_call(id);
      case Terminator::Kind::TailJump:
        try_cases(id);
        transfer(terminator);
        code_.op(Return);
        return;
      case Terminator::Kind::Return: try_cases(id); return emit_return(terminator);
      case Terminator::Kind::Leave:
        return body_.leave(terminator.pc, 0, unit_.source.needed_after(terminator));
      case Terminator::Kind::Halt: code_.op(Unreachable);
    }
  }

  void emit_branch(BlockId id) {
    const ir::Block& block = source_.blocks[id];
    const BlockId taken = block.terminator.successors[0];
    const BlockId not_taken = block.terminator.successors[1];
    if (block.version == ir::Version::Guard) {
      const Label fallback = code_.block();
      require(block.terminator.value, fallback);
      side_edge(id, taken);
      code_.end();
      return last_edge(id, not_taken);
    }
    const bool inverts = nesting_.follows(id, edge(id, taken).piece);
    body_.push(inverts ? ~block.terminator.value : block.terminator.value);
    conditional_edge(id, inverts ? not_taken : taken, Odds::Unknown);
    last_edge(id, inverts ? taken : not_taken);
  }

  // An engine would make a word of each comparison before it joined them.
  void require(ir::Value condition, Label otherwise) {
    if (condition->op == ir::Op::And) {
      for (const ir::Value operand : condition->operands()) require(operand, otherwise);
    } else if (condition->op == ir::Op::Or) {
      const Label holds = code_.block();
      const Label second = code_.block();
      require(condition.operand(0), second);
      code_.br(holds).end();
      require(condition.operand(1), otherwise);
      code_.end();
    } else {
      body_.push(~condition);
      code_.br_if(otherwise, Odds::Rare);
    }
  }

  // Stores the registers, and calls the function that has the target.
  void transfer(const Terminator& jump) {
    const ir::Function* callee = unit_.source.target_of(jump);
    body_.store(unit_.source.needed_after(jump));
    if (callee == nullptr) note_jump(jump);
    code_.get(parameter::context);
    body_.push_steps();
    frame_sizes_.push_back(code_.get(parameter::room).blank_i32());
    code_.op(I32Sub);
    if (callee != nullptr) {
      code_.i32(0).op(Call, unit_.index_of(*callee));
    } else {
      body_.push(jump.value);
      call(code_, Routine::Dispatch);
    }
  }

  void note_jump(const Terminator& jump) {
    code_.get(parameter::context).i32(jump.pc).access(I32Store, abi::wasm::offset::last_jump);
  }

  // A call that comes back to some other address passes that on to this function's caller.
  void emit_call(BlockId id) {
    const Terminator& jump = source_.blocks[id].terminator;
    const BlockId site = jump.successors.front();
    transfer(jump);
    state_ = {};
    const Local next = code_.acquire(ValueType::I64);
    code_.set(next).set(parameter::steps);
    code_.get(next).i64(source_.blocks[site].address).op(I64Ne).begin_if(Odds::Rare);
    code_.get(parameter::steps).get(next).op(Return).end().release(next);
    last_edge(id, site);
  }

  void emit_return(const Terminator& jump) {
    body_.store(unit_.source.needed_after(jump));
    note_jump(jump);
    const auto return_with = [&](int64_t flag) {
      body_.push_steps();
      body_.push(widen_unsigned(jump.value) + flag);
      code_.op(Return);
    };
    if (makes_calls_) {
      body_.push_steps();
      test_deadline(code_);
      code_.begin_if(Odds::Rare);
      return_with(leaving);
      code_.end();
    }
    return_with(0);
  }

  // Goes on if the jump is to none of its successors.
  void try_cases(BlockId id) {
    const Terminator& jump = source_.blocks[id].terminator;
    if (jump.successors.empty()) return;
    const Local address = body_.keep(jump.value);
    const Label elsewhere = code_.block();
    emit_choice(id, jump.successors, [&](std::span<const Label> labels) {
      std::vector<Case> cases;
      cases.reserve(labels.size());
      for (size_t index = 0; index < labels.size(); ++index) {
        cases.push_back({source_.blocks[jump.successors[index]].address, labels[index]});
      }
      std::ranges::sort(cases, {}, &Case::address);
      search(address, cases, elsewhere);
    });
    code_.end().release(address);
  }

  void search(Local address, std::span<const Case> cases, Label elsewhere) {
    const uint32_t lowest = cases.front().address;
    const uint32_t words = (cases.back().address - lowest) / 4 + 1;
    const auto is_aligned = [](const Case& each) { return each.address % 4 == 0; };
    if (cases.size() < fewest_table_cases) {
      for (const Case& each : cases)
        code_.get(address).i32(each.address).op(I32Eq).br_if(each.label);
      code_.br(elsewhere);
    } else if (words <= std::min<size_t>(longest_table, most_words_per_case * cases.size()) &&
               std::ranges::all_of(cases, is_aligned)) {
      std::vector<Label> table(words, elsewhere);
      for (const Case& each : cases) table[(each.address - lowest) / 4] = each.label;
      code_.get(address).add32(-lowest).i32(2).op(I32Rotr).br_table(table, elsewhere);
    } else {
      const size_t half = cases.size() / 2;
      code_.get(address).i32(cases[half].address).op(I32LtU).begin_if();
      search(address, cases.first(half), elsewhere);
      code_.end();
      search(address, cases.subspan(half), elsewhere);
    }
  }

  Unit& unit_;
  const ir::Function& source_;
  FlowGraph graph_;
  ir::Liveness liveness_;
  std::vector<ir::Residence> plan_;
  Nesting nesting_;
  std::vector<std::vector<ir::Variable>> last_uses_;
  std::vector<Marks> marks_;  // by piece
  Code code_;
  StatementEmitter body_;
  ir::Residence& state_;
  bool makes_calls_;
  std::vector<size_t> frame_sizes_;  // blanks in the code
};

}  // namespace

void emit_function(Unit& unit, const ir::Function& function) {
  unit.module.add_function(FunctionEmitter(unit, function).run());
}

}  // namespace marsc::backend::wasm
