// Finds long runs of word stores at constant offsets from one base.
//
// Many games draw a screen with one `sw` for each pixel, tens of thousands in all. As statements
// those take minutes to compile, and as data no time.
#pragma once

#include "backend/ir/ir.h"

namespace marsc::backend {

// Its statements do what these do in turn: the stores, the assignments, and the base's step.
struct StoreRun {
  struct Store {
    const ir::Statement* statement;
    int32_t offset;     // from the base as it was before the run
    ir::Value value;    // a constant, or a register that the run has not changed so far
    uint32_t value_pc;  // where the source spells that
  };

  ir::Value base;  // null for absolute addresses
  std::vector<Store> stores = {};
  std::vector<const ir::Statement*> assignments = {};  // the last to each register
  int64_t moved = 0;                                   // the sum of the base's steps
  size_t length = 0;                                   // in statements, to the last store
};

// Whether a store may join the run so far, which has taken in all that comes before the store.
using StoreFilter = std::function<bool(const StoreRun&, const StoreRun::Store&)>;

// The longest run from the first statement, which may have no stores.
StoreRun find_store_run(std::span<const ir::Statement> statements, const StoreFilter& accepts);

}  // namespace marsc::backend
