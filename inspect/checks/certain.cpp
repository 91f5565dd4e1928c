#include "inspect/checks/certain.h"

#include <algorithm>
#include <bit>
#include <set>

#include "inspect/checks/log.h"
#include "inspect/checks/watch/step.h"
#include "runtime/explain/flow/graph.h"

namespace marsc::inspect {
namespace {

namespace flow = runtime::flow;
namespace reg = isa::reg;
using Action = Step::Action;
using isa::Statement;

// How far a value is followed along straight code.
constexpr int longest_run = 64;

class Prover {
 public:
  Prover(const isa::Program& program, MistakeSet ignored)
      : program_(program),
        log_(program, ignored),
        objects_(program, std::nullopt),
        graph_(program, !program.settings.self_modifying) {
    for (const Statement& statement : program.text) {
      steps_.push_back(decode_step(statement.instruction, &statement, objects_));
      if (steps_.back().target < 32) written_ |= only(steps_.back().target);
      has_unknown_calls_ |=
          steps_.back().action == Action::Call && !flow::names_target(statement.instruction);
    }
  }

  std::vector<Finding> run() {
    for (const flow::Routine& routine : graph_.routines()) {
      if (routine.kind == flow::Routine::Kind::Start) start_ = &routine;
    }
    for (const flow::Routine& routine : graph_.routines()) {
      if (has_jump_table(routine)) continue;
      for (const auto& [block, state] : routine.states) check_block(routine, block, state);
      for (const Place call : routine.calls) check_losses(routine, *call);
    }
    std::vector<Finding> findings(log_.findings().begin(), log_.findings().end());
    std::ranges::stable_sort(findings, {}, &Finding::statement);
    return findings;
  }

 private:
  const Step& step_of(const Statement& statement) const {
    return steps_[&statement - program_.text.data()];
  }
  std::span<const Statement> statements_of(size_t block) const {
    return {graph_.blocks()[block].first, graph_.blocks()[block].end};
  }
  flow::State after(size_t block, flow::State state) const {
    for (const Statement& each : statements_of(block)) state.run(each, graph_.link_of(each));
    return state;
  }

  // The graph takes such a jump to lead to any label whose address is taken, in any routine.
  bool has_jump_table(const flow::Routine& routine) const {
    return std::ranges::any_of(routine.states, [&](const auto& reached) {
      const Place jump = graph_.blocks()[reached.first].jump;
      return jump != nullptr && jump->instruction.op == isa::Op::Jr &&
             jump->instruction.s != reg::ra;
    });
  }

  void check_block(const flow::Routine& routine, size_t block, flow::State state) {
    std::array<Tag, nowhere + 1> tags = {};
    for (const Statement& statement : statements_of(block)) {
      const Step& step = step_of(statement);
      check_unset(routine, step, state);
      const Tag tag = step.made != tag::none ? step.made : tags[step.left];
      if (step.action == Action::Load || step.action == Action::Store) {
        check_bounds(step, tag, state.address_of(statement.instruction));
      }
      tags[step.target] = step.action == Action::Add && step.right == 0 ? tag : tag::none;
      state.run(statement, graph_.link_of(statement));
    }
    const Place jump = graph_.blocks()[block].jump;
    if (jump == nullptr) return;
    check_loop(*jump);
    // Code that the main program reaches too may be entered either way.
    if (jump->instruction.op == isa::Op::Jr && jump->instruction.s == reg::ra &&
        !routine.calls.empty() && (start_ == nullptr || !start_->states.contains(block))) {
      check_return_address(routine, block, state);
      check_stack(routine, block, state);
    }
  }

  // The call that last wrote $ra, on some way to the end of the block.
  Place call_before(const flow::Routine& routine, size_t last) const {
    std::set<size_t> seen = {last};
    for (std::vector<size_t> pending = {last}; !pending.empty();) {
      const size_t index = pending.back();
      pending.pop_back();
      const auto writes_ra = [&](const Statement& each) { return step_of(each).target == reg::ra; };
      if (std::ranges::any_of(statements_of(index), writes_ra)) continue;
      for (const size_t caller : graph_.blocks()[index].after_call) {
        if (routine.states.contains(caller)) return graph_.blocks()[caller].jump;
      }
      for (const size_t before : graph_.blocks()[index].after) {
        if (routine.states.contains(before) && seen.insert(before).second) {
          pending.push_back(before);
        }
      }
    }
    return nullptr;
  }

  void check_return_address(const flow::Routine& routine, size_t block, const flow::State& state) {
    const flow::Value ra = state.registers[reg::ra];
    const Place call = ra.is_constant() ? graph_.call_returning_to(ra.offset)
                       : ra.is_known()  ? nullptr
                                        : call_before(routine, block);
    // With `la $ra`, a routine may choose to go on after a call of another's.
    if (call == nullptr || !routine.states.contains(graph_.block_of(*call))) return;
    if (!log_.is_new(Mistake::ReturnAddress, call->address)) return;
    log_.add(overwritten_return_address(program_, routine.entry->address, call,
                                        graph_.blocks()[block].jump));
  }

  bool loads_from(const flow::Routine& routine, int32_t offset) const {
    for (auto [block, state] : routine.states) {
      for (const Statement& statement : statements_of(block)) {
        const Step& step = step_of(statement);
        const flow::Value address = state.address_of(statement.instruction);
        if (step.action == Action::Load && address.base == reg::sp &&
            static_cast<int32_t>(address.offset) >= offset) {
          return true;
        }
        state.run(statement, graph_.link_of(statement));
      }
    }
    return false;
  }

  // Ways that disagree about $sp often meet just at the return, so each is taken alone.
  void check_stack(const flow::Routine& routine, size_t block, const flow::State& merged) {
    std::vector<flow::State> ways = {merged};
    for (const size_t before : graph_.blocks()[block].after) {
      const auto known = routine.states.find(before);
      if (known != routine.states.end()) ways.push_back(after(block, after(before, known->second)));
    }
    const Place jump = graph_.blocks()[block].jump;
    for (const flow::State& state : ways) {
      const flow::Value sp = state.registers[reg::sp];
      const auto moved = static_cast<int32_t>(sp.offset);
      if (sp.base != reg::sp || moved == 0 || state.unbalanced_call.statement != nullptr) continue;
      const auto takes_result = [&](Place call) {
        return pops_result(program_, graph_.link_of(*call), -moved);
      };
      const bool is_meant = moved > 0 ? loads_from(routine, moved - 4)
                                      : std::ranges::any_of(routine.calls, takes_result);
      if (is_meant || !log_.is_new(Mistake::StackPointer, jump->address)) continue;
      log_.add(unbalanced_stack(program_, routine.entry->address, moved, routine.calls[0], jump));
    }
  }

  // The nearest statement that reads or writes the register, along straight code one way or the
  // other. Conditional branches are passed if `passes_branches`.
  const Step* next_mention(uint32_t address, int direction, uint8_t r, bool passes_branches) const {
    for (int count = 0; count < longest_run; ++count, address += 4 * direction) {
      const Place statement = program_.statement_at(address);
      if (statement == nullptr) break;
      const Step& step = step_of(*statement);
      if (holds(step.reads, r) || step.target == r) return &step;
      const bool is_barrier = step.action == Action::Syscall
                                  ? holds(argument_registers, r)
                                  : flow::is_jump(step.instruction) &&
                                        (step.action != Action::Branch || !passes_branches);
      if (is_barrier) break;
    }
    return nullptr;
  }

  // As Calls judges, but only where the caller's value can have had no other purpose.
  void check_losses(const flow::Routine& routine, const Statement& call) {
    if (!routine.on_return || program_.settings.delayed_branching) return;
    for (Registers left = kept_registers; left != 0; left &= left - 1) {
      const uint8_t r = std::countr_zero(left);
      if (routine.on_return->registers[r].base == r) continue;
      const Step* overwrite = next_mention(routine.entry->address, 1, r, false);
      if (overwrite == nullptr || holds(overwrite->reads, r)) continue;
      const Step* read = next_mention(call.address + 4, 1, r, true);
      if (read == nullptr || !holds(read->reads, r) || is_stack_access(*read)) continue;
      const bool counts = read->target == r && read->action == Action::Add;
      const Step* set = next_mention(call.address - 4, -1, r, true);
      while (counts && set != nullptr && set->target != r) {
        set = next_mention(set->statement->address - 4, -1, r, true);
      }
      if (set == nullptr || set->target != r || is_stack_access(*set)) continue;
      if (counts && set->left != reg::zero) continue;  // no counter, so perhaps a result
      // Both may load the same address or number.
      if (set->instruction == overwrite->instruction) continue;
      log_.add(lost_register(program_, {r, routine.entry->address, set->statement, &call,
                                        overwrite->statement, read->statement}));
    }
  }

  static bool is_stack_access(const Step& step) {
    return (step.action == Action::Load || step.action == Action::Store) && step.left == reg::sp;
  }

  void check_unset(const flow::Routine& routine, const Step& step, const flow::State& state) {
    // The program's arguments, and what a syscall may have written.
    constexpr Registers given = only(reg::zero) | only(reg::v0) | only(reg::a0) | only(reg::a1) |
                                only(reg::gp) | only(reg::sp) | only(reg::ra);
    const bool is_first = &routine == start_ && !has_unknown_calls_ && !program_.has_handler();
    const Registers unset = ~given & (is_first ? ~0U : ~written_);
    Use use = Use::Address;
    Registers needed = only(step.left % 32);
    if (step.action == Action::Branch) {
      use = Use::Branch;
      needed = step.reads == 0 ? 0 : operands_of_line(step);
    } else if (step.action == Action::Syscall && state.service() != nullptr) {
      use = Use::Service;
      needed = arguments_of(*state.service());
    } else if (step.action != Action::Load && step.action != Action::Store) {
      return;
    }
    for (; needed != 0; needed &= needed - 1) {
      const flow::Value value = state.registers[std::countr_zero(needed)];
      if (value.is_known() && holds(unset, value.base) && log_.is_new(Mistake::Unset, value.base)) {
        log_.add(unset_register(value.base, use, step.statement));
      }
    }
  }

  Registers operands_of_line(const Step& step) const {
    const isa::RegisterSet general(~Registers{0});
    return (isa::operands_shown(program_, step.statement->address) & general).to_ulong();
  }

  void check_bounds(const Step& step, Tag tag, flow::Value address) {
    if (!address.is_constant()) return;
    if (objects_.is_object(tag)) {
      const Object& object = objects_[tag];
      if (address.offset < object.end || object.is_scalar(step.size) || step.size == 1) return;
    } else if (tag != tag::display || !objects_.display_is_stated()) {
      return;
    }
    const bool stores = step.action == Action::Store;
    const std::optional<Mistake> kind = objects_.judge(tag, address.offset, stores);
    if (kind && log_.is_new(*kind, tag)) {
      log_.add(objects_.describe(*kind, tag, address.offset, stores, step.statement));
    }
  }

  // One that only computes, and changes nothing that its branch tests. With several, it is more
  // likely a choice that one of them always settles.
  void check_loop(const Statement& jump) {
    const Action closing = step_of(jump).action;
    if ((closing != Action::Jump && closing != Action::Branch) || program_.has_handler()) return;
    const uint32_t start = jump.instruction.target();
    if (start > jump.address) return;
    Registers tested = 0, changed = 0;
    const uint32_t end = graph_.link_of(jump);
    for (uint32_t address = start; address != end; address += 4) {
      const Place statement = program_.statement_at(address);
      if (statement == nullptr) return;
      const Step& step = step_of(*statement);
      if (step.action == Action::Branch) {
        if (step.left >= 32 || (step.left == reg::at && statement->part == 0)) return;
        if (tested != 0) return;
        tested = operands_of_line(step);
      } else if (step.action >= Action::Store && statement != &jump) {
        return;
      }
      if (step.target < 32) changed |= only(step.target);
    }
    if ((tested & changed) == 0 && log_.is_new(Mistake::EndlessLoop, jump.address)) {
      log_.add(endless_loop(&jump, program_.statement_at(start)));
    }
  }

  const isa::Program& program_;
  Log log_;
  Objects objects_;
  flow::Graph graph_;
  std::vector<Step> steps_;  // as Program::text
  Registers written_ = 0;    // by any instruction
  bool has_unknown_calls_ = false;
  const flow::Routine* start_ = nullptr;
};

}  // namespace

std::vector<Finding> find_certain_mistakes(const isa::Program& program, MistakeSet ignored) {
  return Prover(program, ignored).run();
}

}  // namespace marsc::inspect
