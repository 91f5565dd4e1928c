// Where every known call of a routine with loops gives a register the same constant, the routine
// tests for it on entry and can then count on it.
//
// Arrays and their sizes mostly arrive that way, and knowing them lets range analysis prove a whole
// nest of loops. A call from anywhere else fails the test, and the interpreter runs it.
#include <map>

#include "backend/ir/liveness.h"
#include "backend/passes/passes.h"
#include "backend/passes/ranges.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

// Arguments are set just before the call, so its own block is enough to look at.
Facts facts_at_end(const Block& block) {
  Facts facts;
  for (Statement s : block.statements) {
    if (s.result()) s.substitute([&](Value read) { return facts.with_constants(read); });
    facts.apply(s);
  }
  return facts;
}

// By the callee's address, for those that are reached in no other way that the source shows.
std::map<uint32_t, Facts> facts_at_calls(const Module& module) {
  std::map<uint32_t, Facts> passed;
  for (const Function& caller : module.functions) {
    for (const Block& block : caller.blocks) {
      const Function* callee = module.target_of(block.terminator);
      if (callee == nullptr) continue;
      const Facts facts = facts_at_end(block);
      passed.try_emplace(callee->address(), facts).first->second.join(facts);
    }
  }
  passed.erase(module.program->entry);
  for (const isa::Symbol& symbol : module.program->symbols) {
    if (symbol.address_taken) passed.erase(symbol.address);
  }
  return passed;
}

RegisterSet arguments_of(const Module& module, const Function& function) {
  const FlowGraph graph(function);
  // If the head began a loop, the interpreter could not hand over in the middle of that.
  if (graph.loops().empty() || !graph.predecessors(0).empty()) return {};
  RegisterSet read;
  for (const Block& block : function.blocks) {
    for (const Statement& s : block.statements) {
      if (s.kind != Statement::Kind::Syscall) read |= s.reads();
    }
    if (block.terminator.value) read |= block.terminator.value->reads;
  }
  return (read & Liveness(module, function, graph).at_start(0)) - RegisterSet{isa::reg::ra};
}

}  // namespace

void assume_arguments(Module& module, PassStatistics& statistics) {
  const std::map<uint32_t, Facts> passed = facts_at_calls(module);
  for (Function& function : module.functions) {
    const auto facts = passed.find(function.address());
    if (facts == passed.end()) continue;
    std::vector<Statement>& head = function.blocks.front().statements;
    for (Variable v : arguments_of(module, function)) {
      const Value argument = module.values->read(v);
      const Value constant = facts->second.with_constants(argument);
      if (constant == argument) continue;
      head.insert(head.begin(), {.kind = Statement::Kind::Guard,
                                 .a = equal(argument, constant),
                                 .pc = function.address(),
                                 .shown = module.shown_at(function.address())});
      function.assumes_arguments = true;
      ++statistics.arguments_assumed;
    }
  }
}

}  // namespace marsc::backend
