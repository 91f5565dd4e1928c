// Where control can go in a program, and the State of each routine along the way.
//
// Assembly has no functions, only habits. So a routine here is an address that is called, with all
// the code that it reaches without returning. Routines may share code, and may return with $sp
// moved, as those do that pop their arguments. The start of the run counts as a routine too.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "isa/program.h"
#include "runtime/explain/flow/state.h"

namespace marsc::runtime::flow {

// Statements that run one after another.
struct Block {
  const isa::Statement* first;
  const isa::Statement* end;
  const isa::Statement* jump = nullptr;  // the last, or the one before its delay slot

  // Indices of the blocks that lead here: by a branch, a jump or falling through, and by a call
  // that has returned.
  std::set<size_t> after = {};
  std::set<size_t> after_call = {};
  std::set<size_t> next = {};  // the converse of `after`
  bool may_end_run = false;
};

struct Routine {
  enum class Kind : uint8_t { Start, Handler, Called };

  Kind kind;
  const isa::Statement* entry;
  std::vector<const isa::Statement*> calls = {};  // those that name it
  bool is_called_indirectly = false;              // perhaps, by any jalr
  std::map<size_t, State> states = {};            // at the start of each block that it reaches
  std::optional<State> on_return = {};
};

// One way to have come to a statement.
struct Path {
  const Routine* routine;
  State state;
};

enum class Moment : uint8_t { Before, After };

bool is_call(const isa::Instruction& instruction);
bool is_jump(const isa::Instruction& instruction);  // of any kind, calls and branches included
bool names_target(const isa::Instruction& instruction);

class Graph {
 public:
  // A program that would take too long to follow gets no routines, so nothing is said of it.
  Graph(const isa::Program& program, bool text_is_unchanged);

  const isa::Program& program() const { return program_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const std::vector<Routine>& routines() const { return routines_; }

  size_t block_of(const isa::Statement& statement) const;
  const Routine* routine_at(uint32_t address) const;  // of the kind Called
  uint32_t link_of(const isa::Statement& call) const { return call.address + link_distance_; }
  const isa::Statement* call_returning_to(uint32_t address) const;

  // One for each routine that reaches it. After a jump, its delay slot has run too, and a routine
  // that it calls has not.
  std::vector<Path> paths_to(const isa::Statement& statement, Moment moment) const;

 private:
  class Search;

  void find_blocks();
  void find_routines();

  const isa::Program& program_;
  uint32_t link_distance_;
  std::set<uint32_t> taken_labels_;  // where a jump through a register may go
  std::vector<Block> blocks_;
  std::vector<Routine> routines_;
  std::map<uint32_t, size_t> called_;  // indices of routines, by address
};

}  // namespace marsc::runtime::flow
