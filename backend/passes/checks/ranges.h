// What is known of the general registers and the cells of words: bounds and alignment.
#pragma once

#include "backend/ir/flow_graph.h"

namespace marsc::backend {

// Of a word read as signed. A Bool is 0 or 1.
struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
  int zero_bits = 0;  // at the low end

  static Range exactly(int64_t number);
  std::optional<int64_t> constant() const {
    return low == high ? std::optional(low) : std::nullopt;
  }
  bool fits_word() const { return low >= INT32_MIN && high <= INT32_MAX; }
  Range operator|(const Range& other) const;
};

// The ranges at one point of a function.
class Facts {
 public:
  Range range_of(ir::Value value) const;
  // The result of a CheckedAdd or CheckedSub before it is cut to a word.
  Range exact_result(const ir::Statement& statement) const;
  ir::Value with_constants(ir::Value value) const;

  // Moves past a statement, on the understanding that it did not fault.
  void apply(const ir::Statement& statement);
  void assume(ir::Value condition);
  void join(const Facts& other);
  Range& operator[](ir::Variable word);
  Range operator[](ir::Variable word) const;

 private:
  Range range_of_operation(ir::Value value) const;
  void narrow(ir::Value value, int64_t low, int64_t high);
  void align(ir::Value value, uint32_t clear_bits);

  std::array<Range, ir::var::general_count> registers_;
  std::vector<Range> cells_;  // as far as any is known
};

class RangeAnalysis {
 public:
  RangeAnalysis(const ir::Function& function, const ir::FlowGraph& graph);

  const Facts& at_start(ir::BlockId block) const { return at_start_[block]; }
  // Over the forward edges into a block: for a loop's header, as the loop begins.
  Facts on_arrival(ir::BlockId block) const;

 private:
  Facts on_edge(ir::BlockId from, ir::BlockId to) const;
  std::optional<int64_t> last_value(const ir::Loop& loop, ir::Variable counter) const;
  Facts at_loop_header(const ir::Loop& loop, bool first_round) const;

  const ir::Function& function_;
  const ir::FlowGraph& graph_;
  std::vector<Facts> at_start_;
  std::vector<Facts> at_end_;
};

}  // namespace marsc::backend
