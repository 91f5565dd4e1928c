// Tests, before a loop, the constants that it probably begins with, so that it can count on them.
//
// Range analysis knows nothing after a call or an entry, and that is how arrays and their sizes
// mostly arrive. Knowing them frees registers and can prove the checks of a whole nest of loops.
#include "backend/ir/liveness.h"
#include "backend/passes/checks/guesses.h"
#include "backend/passes/checks/ranges.h"
#include "backend/passes/passes.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

using namespace ir;

// A loop with its preheader, and the variables that are guessed there.
struct Assumption {
  BlockId preheader;
  BlockId header;
  RegisterSet variables;
  size_t first_guard;
};

void require(Function& function, const Assumption& place, Value condition) {
  const Block& header = function.blocks[place.header];
  Block& preheader = function.blocks[place.preheader];
  preheader.statements.push_back({.kind = Statement::Kind::Guard,
                                  .a = condition,
                                  .pc = header.address,
                                  .step = preheader.steps,
                                  .resume_needs = header.resume_needs});
}

void require(Function& function, const Assumption& place, Value word, Range range) {
  if (range.constant()) return require(function, place, equal(word, word.like(range.low)));
  if (range.low > INT32_MIN) require(function, place, less_equal(word.like(range.low), word));
  if (range.high < INT32_MAX) require(function, place, less_equal(word, word.like(range.high)));
  const int zero_bits = std::min(range.zero_bits, 3);
  if (zero_bits > 0) require(function, place, equal(word & ((1 << zero_bits) - 1), word.like(0)));
}

// A run may come in by an entry on any iteration, so its guards ask only what holds on all of them.
void loosen_entries(ValuePool& values, Function& function, const FlowGraph& graph,
                    std::vector<Assumption> assumptions) {
  std::erase_if(assumptions,
                [&](const Assumption& each) { return !function.blocks[each.preheader].is_entry; });
  if (assumptions.empty()) return;
  const RangeAnalysis ranges(function, graph);
  for (const Assumption& each : assumptions) {
    function.blocks[each.preheader].statements.resize(each.first_guard);
    const Facts& facts = ranges.at_start(each.header);
    for (Variable v : each.variables) require(function, each, values.read(v), facts[v]);
  }
}

// Gives the guesses for the end of the block.
Guesses try_stack_first(Block& block, Guesses guesses) {
  for (size_t index = 0; index < block.statements.size(); ++index) {
    Statement& s = block.statements[index];
    if (s.checked && s.segments == Segments::DataOrStack && guesses.points_at_stack(s.a)) {
      s.segments = Segments::StackOrData;
    }
    guesses.apply(block.statements, index);
  }
  return guesses;
}

size_t assume_in(const Module& module, Function& function, const Guesses& arguments) {
  const FlowGraph graph(function);
  const Liveness liveness(module, function, graph);
  const std::vector<Guesses> at_start = guess_blocks(module, function, graph, arguments);
  std::vector<Assumption> assumptions;
  for (BlockId id : graph.order()) {
    Block& block = function.blocks[id];
    const Guesses guesses = try_stack_first(block, at_start[id]);
    const Loop* loop = graph.loop_after(function, id);
    if (loop == nullptr || (loop->parent != nullptr && loop->parent->is_closed())) continue;
    const RegisterSet variables =
        guesses.constants & guesses.doubted & loop->uses & liveness.at_start(loop->header);
    const Assumption each{id, loop->header, variables - RegisterSet{isa::reg::ra},
                          block.statements.size()};
    if (each.variables.empty()) continue;
    for (Variable v : each.variables) {
      require(function, each, module.values->read(v), Range::exactly(guesses.values[v]));
    }
    assumptions.push_back(each);
  }
  loosen_entries(*module.values, function, graph, assumptions);
  return assumptions.size();
}

}  // namespace

void assume_constants(Module& module, PassStatistics& statistics) {
  const std::vector<Guesses> arguments = guess_arguments(module);
  for (size_t index = 0; Function & function : module.functions) {
    if (!function.is_quick)
      statistics.constants_assumed += assume_in(module, function, arguments[index]);
    ++index;
  }
}

}  // namespace marsc::backend
