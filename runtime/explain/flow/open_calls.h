// The calls that are open when a run ends, worked out afterwards so that no run pays for them.
//
// The Graph says which routines can reach the place, and where each keeps its return address there.
// A routine is believed if that address follows a call of it, or if no other is possible. Then the
// same is asked of the call. The list ends as soon as there is any doubt.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/explain/flow/graph.h"
#include "runtime/machine/machine.h"

namespace marsc::runtime::flow {

struct OpenCall {
  const Routine* routine;
  const isa::Statement* call;  // null if it is not known
  uint32_t count = 1;          // of such calls, one directly inside another
};

struct Stack {
  std::vector<OpenCall> calls;  // innermost first
  std::optional<Path> path;     // to the place itself, if only one is possible
  bool is_whole = false;        // the outermost call was made from the start of the run
};

Stack unwind(const Graph& graph, const Machine& machine, const isa::Statement& place,
             Moment moment);

}  // namespace marsc::runtime::flow
