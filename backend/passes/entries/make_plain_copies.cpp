// Gives control a way back into compiled code where the optimised functions have none.
//
// Those have few entries, since an entry forgets what was known, and they give up where a guard
// fails. So the code that follows each such guard, and each loop without an entry, is compiled a
// second time: quickly, with every check, and only as far as the next entry of the optimised code.
// The interpreter then never goes twice round a loop, and a failed guard does not reach it at all.
#include <algorithm>
#include <map>
#include <set>

#include "backend/ir/flow_graph.h"
#include "backend/passes/effort/effort.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

// In instructions. A longer block is a picture, which is cheap only as a table.
constexpr uint32_t longest_block = 1000;
constexpr uint32_t most_copied = 12'000;

// The guard of a frame fails only as the stack overflows.
bool may_keep_failing(const Statement& s) {
  return s.kind == Statement::Kind::Guard || (s.is_guard() && s.segments != Segments::Stack);
}

// What the copies must make up for.
struct Optimized {
  explicit Optimized(const Module& module) : entries(module.entry_addresses()) {
    for (const Function& function : module.functions) {
      for (const Block& block : function.blocks) {
        for (const Statement& s : block.statements) {
          if (!may_keep_failing(s)) continue;
          guards.insert(s.pc);
          with_guards.insert(function.address());
        }
      }
    }
  }

  std::vector<uint32_t> entries;
  std::set<uint32_t> guards;
  std::set<uint32_t> with_guards;  // functions
};

class Copier {
 public:
  Copier(const Module& module, const Optimized& optimized, Function& lifted)
      : values_(*module.values), optimized_(optimized), function_(lifted) {}

  // Turns the lifted function into its plain copy. False if it needs none.
  bool run(bool enters_loops) {
    hand_back();
    std::vector<BlockId> entries = enters_loops ? loop_headers() : std::vector<BlockId>();
    if (optimized_.with_guards.contains(function_.address())) add_return_sites(entries);
    for (Block& block : function_.blocks) block.is_entry = false;
    for (BlockId id : entries) function_.blocks[id].is_entry = true;
    for (BlockId id = 0; id < function_.blocks.size(); ++id) land_after_guard(id);

    remove_unreachable_blocks(function_);
    if (function_.blocks.empty()) return false;
    put_first(function_.entries().front());
    function_.name += ".plain";
    function_.is_plain_copy = function_.is_quick = true;
    return true;
  }

 private:
  bool has_entry(const Block& block) const {
    return std::ranges::binary_search(optimized_.entries, block.address);
  }

  // Each edge to where the optimised code can take over becomes a jump there.
  void hand_back() {
    std::map<BlockId, BlockId> jumps;
    for (BlockId id = 0, end = function_.blocks.size(); id < end; ++id) {
      const Block& block = function_.blocks[id];
      if (block.steps == 0 || (!has_entry(block) && block.steps <= longest_block)) continue;
      const Terminator jump{
          Terminator::Kind::TailJump, values_.word(block.address), {}, block.address};
      jumps[id] = function_.add({.address = block.address, .terminator = jump});
    }
    for (Block& block : function_.blocks) {
      for (BlockId& to : block.terminator.successors) {
        if (const auto jump = jumps.find(to); jump != jumps.end()) to = jump->second;
      }
    }
    for (const auto& [id, jump] : jumps) function_.blocks[id].is_entry = true;
  }

  std::vector<BlockId> loop_headers() const {
    const FlowGraph graph(function_);
    std::vector<BlockId> headers;
    for (const Loop& loop : graph.loops()) headers.push_back(loop.header);
    return headers;
  }

  // A routine that was inlined returns to a site that the optimised code has no entry for.
  void add_return_sites(std::vector<BlockId>& entries) const {
    for (const Block& block : function_.blocks) {
      if (block.terminator.kind != Terminator::Kind::Call) continue;
      const BlockId site = block.terminator.successors.front();
      if (function_.blocks[site].steps > 0) entries.push_back(site);
    }
  }

  // Ends the block before its next guarded instruction. The rest is added to the function, and gets
  // its turn. A guard that the instruction itself needs would only fail again.
  void land_after_guard(BlockId id) {
    const Block& block = function_.blocks[id];
    if (block.steps == 0 || block.steps > longest_block) return;
    const auto is_guarded = [&](uint32_t pc) {
      return optimized_.guards.contains(pc) &&
             std::ranges::none_of(block.statements, [&](const Statement& s) {
               return s.pc == pc && (s.is_guard() || s.in_delay_slot);
             });
    };
    if (!block.is_entry && is_guarded(block.address)) {
      function_.blocks[id].is_entry = function_.blocks[id].is_landing = true;
    }
    const auto next = std::ranges::find_if(
        block.statements, [&](const Statement& s) { return s.step > 0 && is_guarded(s.pc); });
    if (next != block.statements.end()) split(id, next - block.statements.begin());
  }

  void split(BlockId id, size_t index) {
    Block rest = function_.blocks[id];
    rest.statements.erase(rest.statements.begin(), rest.statements.begin() + index);
    const uint32_t steps_before = rest.statements.front().step;
    for (Statement& s : rest.statements) s.step -= steps_before;
    rest.address = rest.statements.front().pc;
    rest.steps -= steps_before;
    rest.is_entry = rest.is_landing = false;

    const BlockId next = function_.add(std::move(rest));
    Block& first = function_.blocks[id];
    first.statements.resize(index);
    first.steps = steps_before;
    first.terminator = {.kind = Terminator::Kind::Jump, .successors = {next}};
  }

  void put_first(BlockId head) {
    std::swap(function_.blocks.front(), function_.blocks[head]);
    for (Block& block : function_.blocks) {
      for (BlockId& to : block.terminator.successors) {
        if (to == 0 || to == head) to = head - to;
      }
    }
  }

  ValuePool& values_;
  const Optimized& optimized_;
  Function& function_;
};

}  // namespace

void make_plain_copies(Module& module, std::vector<Function> lifted, bool enters_loops) {
  const Optimized optimized(module);
  uint32_t copied = 0;
  for (Function* function : hottest_first(lifted)) {
    if (copied > most_copied) break;
    if (!Copier(module, optimized, *function).run(enters_loops)) continue;
    copied += function->steps();
    module.plain_copies.push_back(std::move(*function));
  }
}

}  // namespace marsc::backend
