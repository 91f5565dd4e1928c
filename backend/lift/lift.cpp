// Divides a program's blocks into functions.
//
// Each block goes to the one head that dominates it. Code that two routines share is dominated by
// neither, so it heads a function of its own, which both reach by a tail jump. Nothing is
// duplicated.
#include "backend/lift/lift.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "backend/ir/flow_graph.h"
#include "backend/lift/blocks.h"
#include "backend/lift/cut_functions.h"
#include "backend/lift/instruction_lifter.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

// A wild jump can reach any instruction, so this looks at all of the text, lifted or not.
RegisterSet registers_named(const isa::Program& program) {
  using isa::Operand;
  RegisterSet named = Statement{.kind = Statement::Kind::Syscall}.reads();
  named |= {isa::reg::sp, isa::reg::fp, isa::reg::ra};  // which any message may show
  const auto add_pair = [&](unsigned number) {
    named |= {var::single(number), var::single(number ^ 1), var::double_of(number)};
  };
  for (const isa::Statement& statement : program.text) {
    const isa::Instruction& in = statement.instruction;
    for (Operand operand : isa::form_of(in.op).operands()) {
      const Variable number = isa::operand_value(in, operand);
      if (operand <= Operand::Base) named.add(number);
      if (operand >= Operand::Fd && operand <= Operand::Ft) add_pair(number);
    }
    const bool accumulates = in.op >= isa::Op::Madd && in.op <= isa::Op::Msubu;
    if (accumulates || in.op == isa::Op::Mfhi) named.add(var::hi);
    if (accumulates || in.op == isa::Op::Mflo) named.add(var::lo);
  }
  for (Variable flag = 0; flag < isa::condition_flag_count; ++flag)
    named.add(var::first_flag + flag);
  return named;
}

std::string name_at(const isa::Program& program, uint32_t address) {
  const isa::Symbol* symbol = program.symbol_at_or_before(address);
  if (symbol == nullptr || !symbol->is_text) return fmt::format("text_{:08x}", address);
  if (symbol->address == address) return symbol->name;
  return fmt::format("{}_{}", symbol->name, address - symbol->address);
}

// A true case of a jump table mostly joins other code of its routine. One that does not may be a
// routine itself, and so heads a function.
void detach_callees(Function& whole, std::span<const BlockId> cases) {
  if (cases.empty()) return;
  const FlowGraph graph(whole);
  std::vector<bool> joins(whole.blocks.size());
  for (BlockId meeting : graph.order()) {
    const BlockId fork = graph.immediate_dominator(meeting);
    if (fork == FlowGraph::none) continue;
    for (BlockId from : graph.predecessors(meeting)) {
      for (; from != fork && from != meeting; from = graph.immediate_dominator(from))
        joins[from] = true;
    }
  }
  for (BlockId id : cases)
    whole.blocks[id].is_entry |= !joins[id] && graph.predecessors(id).size() == 1;
}

// `members` starts with the head.
Function extract_function(const Module& module, Function& whole, std::span<const BlockId> members) {
  Function function{.name = name_at(*module.program, whole.blocks[members.front()].address)};
  std::map<BlockId, BlockId> renumbered;
  for (BlockId id : members) renumbered[id] = function.add(std::move(whole.blocks[id]));
  function.blocks.front().is_entry = true;

  for (BlockId id = 0; id < members.size(); ++id) {
    std::vector<BlockId> successors = function.blocks[id].terminator.successors;
    for (BlockId& successor : successors) {
      if (!renumbered.contains(successor)) {
        const uint32_t address = whole.blocks[successor].address;
        const Terminator tail_jump{.kind = Terminator::Kind::TailJump,
                                   .value = module.values->word(address),
                                   .pc = function.blocks[id].terminator.pc};
        renumbered[successor] = function.add({.address = address, .terminator = tail_jump});
      }
      successor = renumbered[successor];
    }
    function.blocks[id].terminator.successors = std::move(successors);
  }
  return function;
}

}  // namespace

Module lift(const isa::Program& program, bool precise, const isa::Tripwires* wires,
            uint32_t largest_function) {
  Module module{.program = &program, .precise = precise || program.has_handler()};
  module.observable = module.precise ? RegisterSet::all_guest() : registers_named(program);
  module.points_at_devices = guess_points_at_devices(program);
  if (program.settings.self_modifying) return module;

  ProgramFlow flow = lift_blocks(module, wires);
  Function& whole = flow.graph;
  detach_callees(whole, flow.possible_callees);
  cut_functions(whole, largest_function);
  const FlowGraph graph(whole);

  std::vector<BlockId> head_of(whole.blocks.size());
  std::map<uint32_t, std::vector<BlockId>> members_by_address;
  for (BlockId id : graph.order()) {
    const BlockId dominator = graph.immediate_dominator(id);
    head_of[id] = dominator == FlowGraph::none ? id : head_of[dominator];
    members_by_address[whole.blocks[head_of[id]].address].push_back(id);
  }
  for (const auto& [address, members] : members_by_address) {
    module.functions.push_back(extract_function(module, whole, members));
  }
  return module;
}

}  // namespace marsc::backend
