// Guesses how often the busiest block of each function runs, from the loops around it and around
// the calls that lead to it. Only speed depends on the guess.
#include <algorithm>
#include <ranges>

#include "backend/passes/checks/ranges.h"
#include "backend/passes/effort/effort.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr double unknown_repeats = 1000;   // of a loop or a recursion, or of a handler
constexpr double wide_loop_repeats = 100;  // of a loop that runs through several functions
constexpr double hottest = 1e18;

// How far apart the two sides of an exit test begin. A counter whose start is unknown is taken to
// start at 0, unless it runs up to an address.
double repeats_by(Value test, const Facts& on_arrival, const isa::MemoryLayout& layout) {
  if (test->operand_count != 2) return unknown_repeats;
  const std::optional<int64_t> a = on_arrival.range_of(test.operand(0)).constant();
  const std::optional<int64_t> b = on_arrival.range_of(test.operand(1)).constant();
  const int64_t distance = std::abs(a.value_or(0) - b.value_or(0));
  const bool is_count = (a && b) || !layout.data.contains(distance);
  return distance > 1 && is_count ? distance : unknown_repeats;
}

// By block, for each time that the function is entered.
std::vector<double> block_frequencies(const Module& module, const Function& lifted) {
  std::vector<double> frequencies(lifted.blocks.size(), 1);
  const FlowGraph graph(lifted);
  if (graph.loops().empty()) return frequencies;
  Function function = lifted;
  forward_values(function);
  const RangeAnalysis ranges(function, graph);
  for (const Loop& loop : graph.loops()) {
    const Facts on_arrival = ranges.on_arrival(loop.header);
    const auto stays = [&](BlockId id) { return graph.contains(loop, id); };
    double repeats = 0;
    for (BlockId id : loop.blocks) {
      const Terminator& exit = function.blocks[id].terminator;
      if (std::ranges::all_of(exit.successors, stays)) continue;
      repeats = std::max(repeats, repeats_by(exit.value, on_arrival, module.program->layout()));
    }
    if (repeats == 0) repeats = unknown_repeats;
    for (BlockId id : loop.blocks) frequencies[id] = std::min(frequencies[id] * repeats, hottest);
  }
  return frequencies;
}

// A node for each function, and a last one for wherever a jump through a register may go.
class CallGraph {
 public:
  explicit CallGraph(const Module& module) : module_(module), nodes_(module.functions.size() + 1) {
    for (const Function& function : module.functions) add_transfers(function);
    for (const Function* target : module.indirect_targets()) {
      nodes_.back().edges.push_back({index_of(*target), 1, false});
    }
  }

  // Control that goes round a cycle is counted where it comes back to, once for all the ways back.
  std::vector<double> heats() {
    const isa::Program& program = *module_.program;
    start_at(program.entry, 1);
    if (program.has_handler()) start_at(program.layout().exception_handler, unknown_repeats);
    for (size_t index = 0; index < nodes_.size(); ++index) visit(index);

    std::vector<double> heats(nodes_.size());
    for (size_t index : std::views::reverse(postorder_)) {
      const Node& node = nodes_[index];
      const double entered = std::min(std::max(node.entered, 1.0) * node.repeats, hottest);
      for (const Edge& edge : node.edges) {
        // Calls add up, but jumps that meet in one place are mostly alternatives.
        double& sum = nodes_[edge.to].entered;
        sum = edge.is_call ? sum + entered * edge.frequency : std::max(sum, entered);
      }
      heats[index] = entered * node.busiest;
    }
    return heats;
  }

 private:
  struct Edge {
    size_t to;
    double frequency;
    bool is_call;
  };
  struct Node {
    std::vector<Edge> edges;
    double busiest = 1;
    double entered = 0;
    double repeats = 1;
    enum class Visit : uint8_t { Unseen, Open, Done } visit = Visit::Unseen;
  };

  size_t index_of(const Function& function) const { return module_.index_of(function); }

  void add_transfers(const Function& function) {
    Node& node = nodes_[index_of(function)];
    const std::vector<double> frequencies = block_frequencies(module_, function);
    node.busiest = std::ranges::max(frequencies);
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      const Terminator& exit = function.blocks[id].terminator;
      const Function* target = module_.target_of(exit);
      const size_t to = target ? index_of(*target) : nodes_.size() - 1;
      if (exit.kind == Terminator::Kind::Call) node.edges.push_back({to, frequencies[id], true});
      if (exit.kind == Terminator::Kind::TailJump) node.edges.push_back({to, 1, false});
    }
  }

  void start_at(uint32_t address, double frequency) {
    const Function* function = module_.function_at(address);
    if (function == nullptr) return;
    nodes_[index_of(*function)].entered = frequency;
    visit(index_of(*function));
  }

  void visit(size_t root) {
    if (nodes_[root].visit != Node::Visit::Unseen) return;
    nodes_[root].visit = Node::Visit::Open;
    std::vector<std::pair<size_t, size_t>> path = {{root, 0}};  // each node with its next edge
    while (!path.empty()) {
      auto& [index, next] = path.back();
      if (next == nodes_[index].edges.size()) {
        nodes_[index].visit = Node::Visit::Done;
        postorder_.push_back(index);
        path.pop_back();
        continue;
      }
      const Edge& edge = nodes_[index].edges[next++];
      Node& target = nodes_[edge.to];
      if (target.visit == Node::Visit::Open) {
        target.repeats =
            std::max(target.repeats, edge.is_call ? unknown_repeats : wide_loop_repeats);
      } else if (target.visit == Node::Visit::Unseen) {
        target.visit = Node::Visit::Open;
        path.emplace_back(edge.to, 0);
      }
    }
  }

  const Module& module_;
  std::vector<Node> nodes_;
  std::vector<size_t> postorder_;
};

}  // namespace

void estimate_heat(Module& module) {
  const std::vector<double> heats = CallGraph(module).heats();
  for (size_t index = 0; index < module.functions.size(); ++index) {
    module.functions[index].heat = heats[index];
  }
}

}  // namespace marsc::backend
