// The way into the runtime: runs a program on the interpreter and on whatever compiled code there
// is for it.
#pragma once

#include <marsc/abi.h>

#include <cstdint>
#include <memory>

#include "isa/program.h"
#include "runtime/hosts/process/options.h"
#include "runtime/record/outcome.h"

namespace marsc::runtime {

// Where compiled code comes from. It is only ever asked while the interpreter is in control.
class CodeSource {
 public:
  struct Offer {
    // Null changes nothing. Otherwise it replaces the earlier code, and must live until it is
    // replaced in turn or the run ends. For a program with a handler it must be precise.
    const abi::CompiledCode* code = nullptr;
    uint64_t ask_again_at = unlimited;  // a step
  };

  virtual ~CodeSource() = default;

  // Asked first at step 0. The code takes over when the interpreter next reaches an entry.
  virtual Offer offer(uint64_t steps) = 0;

  // The interpreter has run another `stranded_steps` although there is compiled code, and is now
  // at `pc`. `offer` is asked again at once.
  virtual void stranded_at(uint32_t /*pc*/) {}
  static constexpr uint64_t stranded_steps = 4'000'000;
};

// Code that is already compiled, and is offered at the given step.
class ReadyCode final : public CodeSource {
 public:
  explicit ReadyCode(const abi::CompiledCode& code, uint64_t from_step = 0)
      : code_(code), from_step_(from_step) {}

  Offer offer(uint64_t steps) override {
    return steps >= from_step_ ? Offer{.code = &code_} : Offer{.ask_again_at = from_step_};
  }

 private:
  abi::CompiledCode code_;
  uint64_t from_step_;
};

// With no `code`, and for a self-modifying program, only interprets. May be called any number of
// times. Throws std::runtime_error if the options cannot be honoured, which is a usage error.
Outcome run(const isa::Program& program, const RunOptions& options, CodeSource* code = nullptr);

// Enforces --timeout on work that cannot be interrupted, such as compiling before a run. If the
// time is up while this exists, it concludes as `run` would have and ends the process.
class TimeoutGuard {
 public:
  explicit TimeoutGuard(const RunOptions& options);
  ~TimeoutGuard();

 private:
  struct Watch;
  std::unique_ptr<Watch> watch_;
};

// The whole `main` of a built binary. `code` may be null.
int run_main(int argc, char** argv, const isa::Program& program, const abi::CompiledCode* code);

}  // namespace marsc::runtime
