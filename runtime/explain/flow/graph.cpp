#include "runtime/explain/flow/graph.h"

#include <algorithm>
#include <utility>

namespace marsc::runtime::flow {
namespace {

using isa::Op;
using isa::Statement;
namespace reg = isa::reg;

// In statements followed. This keeps the search to about a tenth of a second and 50 MB.
constexpr int64_t work_allowed = 6'000'000;
constexpr int64_t work_of_a_merge = 30;

bool is_conditional(const isa::Instruction& i) {
  const bool always = (i.op == Op::Beq && i.s == i.t) ||
                      ((i.op == Op::Bgez || i.op == Op::Bgezal) && i.s == reg::zero);
  return !always && isa::form_of(i.op).has(isa::Operand::BranchTarget);
}

bool exits(const Statement& statement, const State& state) {
  const bool is_syscall = statement.instruction.op == Op::Syscall;
  return is_syscall && state.service() != nullptr && state.service()->exits();
}

// What the calling convention promises, for a routine that is not known.
State conventional_return() {
  constexpr uint8_t s0 = 16, s7 = 23;
  State state;
  for (uint8_t r = reg::at; r < reg::gp; ++r) {
    if (r < s0 || r > s7) state.registers[r] = {};
  }
  return state;
}

}  // namespace

bool is_call(const isa::Instruction& i) {
  return (isa::form_of(i.op).writes & isa::use::Ra) != 0 || (i.op == Op::Jalr && i.d == reg::ra);
}

bool names_target(const isa::Instruction& i) {
  const isa::Form& form = isa::form_of(i.op);
  return form.has(isa::Operand::BranchTarget) || form.has(isa::Operand::JumpTarget);
}

bool is_jump(const isa::Instruction& i) {
  return names_target(i) || i.op == Op::Jr || i.op == Op::Jalr || i.op == Op::JalrRa ||
         i.op == Op::Eret;
}

// Carries States along until none changes. The code after a call is reached only once the routine
// is found to return, so recursion and routines that exit need no special care.
class Graph::Search {
 public:
  explicit Search(Graph& graph) : graph_(graph), waiting_(graph.routines_.size()) {}

  // Tells whether it finished.
  bool run() {
    for (routine_ = 0; routine_ < graph_.routines_.size(); ++routine_) {
      reach(graph_.block_of(*routine().entry), State(), false);
    }
    while (!pending_.empty() && work_ < work_allowed) {
      std::tie(routine_, block_) = pending_.extract(pending_.begin()).value();
      follow_block();
    }
    return pending_.empty();
  }

 private:
  using Place = std::pair<size_t, size_t>;  // a routine and a block

  Routine& routine() { return graph_.routines_[routine_]; }
  Block& block() { return graph_.blocks_[block_]; }

  void follow_block() {
    State state = routine().states.at(block_);
    work_ += block().end - block().first;
    Value target;
    for (const Statement& statement : std::span(block().first, block().end)) {
      if (exits(statement, state)) return void(block().may_end_run = true);
      if (&statement == block().jump) target = state.registers[statement.instruction.s];
      state.run(statement, graph_.link_of(statement));
    }
    const uint32_t following = (block().end - 1)->address + 4;
    if (block().jump == nullptr) return go_to(following, state);

    const isa::Instruction& jump = block().jump->instruction;
    if (is_conditional(jump)) go_to(following, state);
    if (names_target(jump)) target = {reg::zero, jump.target()};
    if (is_call(jump)) return call(target, following, state);
    if (jump.op == Op::Eret) return;
    target.is_constant() ? go_to(target.offset, state) : jump_through(jump.s, target, state);
  }

  void jump_through(uint8_t r, Value target, State& state) {
    if (r != reg::ra && target.base != reg::ra && !graph_.taken_labels_.empty()) {
      for (const uint32_t label : graph_.taken_labels_) go_to(label, state);
      return;
    }
    if (r == reg::ra) state.registers[reg::ra] = return_address;
    std::optional<State>& known = routine().on_return;
    if (known && !known->merge(state, *block().jump, false)) return;
    if (!known) known = state;
    pending_.insert(waiting_[routine_].begin(), waiting_[routine_].end());
  }

  void call(Value target, uint32_t following, State& state) {
    const auto callee =
        target.is_constant() ? graph_.called_.find(target.offset) : graph_.called_.end();
    if (callee == graph_.called_.end()) {
      state.return_from(*block().jump, conventional_return());
    } else {
      waiting_[callee->second].emplace(routine_, block_);
      const std::optional<State>& on_return = graph_.routines_[callee->second].on_return;
      if (!on_return) return;
      state.return_from(*block().jump, *on_return);
    }
    if (const std::optional<size_t> next = block_at(following)) {
      graph_.blocks_[*next].after_call.insert(block_);
      reach(*next, state, false);
    }
  }

  void go_to(uint32_t address, const State& state) {
    const std::optional<size_t> next = block_at(address);
    if (!next) return void(block().may_end_run = true);
    block().next.insert(*next);
    graph_.blocks_[*next].after.insert(block_);
    reach(*next, state, *next <= block_);
  }

  void reach(size_t next, const State& state, bool closes_loop) {
    work_ += work_of_a_merge;
    const auto [known, is_new] = routine().states.try_emplace(next, state);
    if (is_new || known->second.merge(state, *graph_.blocks_[next].first, closes_loop)) {
      pending_.emplace(routine_, next);
    }
  }

  std::optional<size_t> block_at(uint32_t address) const {
    const Statement* statement = graph_.program_.statement_at(address);
    if (statement == nullptr) return std::nullopt;
    const size_t index = graph_.block_of(*statement);
    return graph_.blocks_[index].first == statement ? std::optional(index) : std::nullopt;
  }

  Graph& graph_;
  std::set<Place> pending_;
  std::vector<std::set<Place>> waiting_;  // the calls of each routine
  size_t routine_ = 0;
  size_t block_ = 0;
  int64_t work_ = 0;
};

Graph::Graph(const isa::Program& program, bool text_is_unchanged)
    : program_(program), link_distance_(program.settings.delayed_branching ? 8 : 4) {
  for (const isa::Symbol& symbol : program.symbols) {
    if (symbol.address_taken && program.statement_at(symbol.address) != nullptr) {
      taken_labels_.insert(symbol.address);
    }
  }
  find_blocks();
  if (!text_is_unchanged) return;
  find_routines();
  if (Search(*this).run()) return;
  routines_.clear();
  called_.clear();
}

void Graph::find_blocks() {
  std::set<uint32_t> starts = taken_labels_;
  starts.insert({program_.entry, program_.layout().exception_handler});
  for (const Statement& statement : program_.text) {
    if (is_jump(statement.instruction)) starts.insert(link_of(statement));
    if (names_target(statement.instruction)) starts.insert(statement.instruction.target());
    // So that no block goes on past an exit.
    if (statement.instruction.op == Op::Syscall) starts.insert(statement.address + 4);
  }
  for (const Statement& statement : program_.text) {
    const bool follows = !blocks_.empty() && (&statement - 1)->address + 4 == statement.address;
    if (!follows || starts.contains(statement.address)) blocks_.push_back({&statement, &statement});
    Block& block = blocks_.back();
    ++block.end;
    if (block.jump == nullptr && is_jump(statement.instruction)) block.jump = &statement;
  }
}

void Graph::find_routines() {
  const auto called = [&](const Statement& entry) -> Routine& {
    const auto [known, is_new] = called_.try_emplace(entry.address, routines_.size());
    if (is_new) routines_.push_back({Routine::Kind::Called, &entry});
    return routines_[known->second];
  };
  bool calls_indirectly = false;
  for (const Statement& statement : program_.text) {
    if (!is_call(statement.instruction)) continue;
    if (!names_target(statement.instruction)) {
      calls_indirectly = true;
    } else if (const Statement* entry = program_.statement_at(statement.instruction.target())) {
      called(*entry).calls.push_back(&statement);
    }
  }
  for (const uint32_t label : taken_labels_) {
    if (calls_indirectly) called(*program_.statement_at(label)).is_called_indirectly = true;
  }
  if (const Statement* entry = program_.statement_at(program_.layout().exception_handler)) {
    routines_.push_back({Routine::Kind::Handler, entry});
  }
  if (const Statement* entry = program_.statement_at(program_.entry)) {
    routines_.push_back({Routine::Kind::Start, entry});
  }
}

size_t Graph::block_of(const Statement& statement) const {
  return std::ranges::upper_bound(blocks_, &statement, {}, &Block::first) - blocks_.begin() - 1;
}

const Routine* Graph::routine_at(uint32_t address) const {
  const auto found = called_.find(address);
  return found != called_.end() ? &routines_[found->second] : nullptr;
}

const Statement* Graph::call_returning_to(uint32_t address) const {
  const Statement* call = program_.statement_at(address - link_distance_);
  return call != nullptr && is_call(call->instruction) ? call : nullptr;
}

std::vector<Path> Graph::paths_to(const Statement& statement, Moment moment) const {
  const size_t index = block_of(statement);
  const Block& block = blocks_[index];
  const Statement* end = moment == Moment::Before   ? &statement
                         : &statement == block.jump ? block.end
                                                    : &statement + 1;
  std::vector<Path> paths;
  for (const Routine& routine : routines_) {
    const auto known = routine.states.find(index);
    if (known == routine.states.end()) continue;
    State& state = paths.emplace_back(Path{&routine, known->second}).state;
    for (const Statement& each : std::span(block.first, end)) state.run(each, link_of(each));
  }
  return paths;
}

}  // namespace marsc::runtime::flow
