// Which lines may have given a register its value.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/explain/flow/graph.h"
#include "runtime/explain/flow/open_calls.h"

namespace marsc::runtime::flow {

struct Writer {
  enum class Kind : uint8_t { Start, Statement, Call };

  Kind kind;
  const isa::Statement* statement;  // null at the start of the run
  uint8_t written;                  // the register

  bool operator==(const Writer&) const = default;
};

// Those that come last on some path to `statement`, or none if a path cannot be followed.
std::vector<Writer> last_writers(const Graph& graph, const Stack& stack,
                                 const isa::Statement& statement, uint8_t r);

// A line that adds a number to a register in place.
struct Step {
  const isa::Statement* statement;
  int32_t amount;
};

// A value, followed back through moves and additions.
struct Origins {
  std::vector<Writer> sources;  // none if they are not all known
  std::vector<Step> steps;
  bool is_sum = false;  // of two registers, somewhere on the way
};

Origins origins_of(const Graph& graph, const Stack& stack, const isa::Statement& statement,
                   uint8_t r);

const isa::Statement& start_of_line(const isa::Statement& statement);

// In terms of the registers as they were at the start of its line.
State line_before(const isa::Statement& statement);
State line_after(const isa::Statement& statement);

}  // namespace marsc::runtime::flow
