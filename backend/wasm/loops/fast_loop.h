// What the fast copy of a loop gets beyond its own blocks: pointers, and vectors where they fit.
#pragma once

#include "backend/wasm/loops/vector_plan.h"
#include "backend/wasm/statement_emitter.h"

namespace marsc::backend::wasm {

class FastLoop {
 public:
  // Sets the pointers up. The body's state must be that at the loop's header.
  FastLoop(Code& code, StatementEmitter& body, Sweeps sweeps);
  ~FastLoop();
  FastLoop(const FastLoop&) = delete;
  FastLoop& operator=(const FastLoop&) = delete;

  const Sweeps& sweeps() const { return sweeps_; }

  // Runs as many iterations as it can in vectors. `leave` takes the plan's exit, if none is left.
  void emit_vectors(const VectorPlan& plan, const std::function<void()>& leave);
  // At the top of the header.
  void advance_pointers();

 private:
  Code& code_;
  StatementEmitter& body_;
  Sweeps sweeps_;
  std::vector<Local> pointers_;  // like the iteration, each is a stride behind at the header
};

}  // namespace marsc::backend::wasm
