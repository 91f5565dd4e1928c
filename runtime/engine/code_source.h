// Where a session's compiled code comes from.
#pragma once

#include <marsc/abi.h>

#include <csetjmp>
#include <cstdint>

#include "runtime/machine/progress.h"

namespace marsc::runtime {

// It is only ever asked for code while the interpreter is in control.
class CodeSource {
 public:
  struct Offer {
    // Null changes nothing. Otherwise it replaces the earlier code, and must live until it is
    // replaced in turn or the run ends. For a program with a handler it must be precise.
    const abi::CompiledCode* code = nullptr;
    uint64_t ask_again_at = unlimited;  // a step
  };

  virtual ~CodeSource() = default;

  // A session or a copy asks before its first step. The code takes over at the next entry.
  virtual Offer offer(uint64_t steps) = 0;

  // The interpreter has run another `stranded_steps` although there is compiled code, and is now
  // at `pc`. `offer` is asked again at once.
  virtual void stranded_at(uint32_t /*pc*/) {}
  static constexpr uint64_t stranded_steps = 4'000'000;

  // A service has met a fault that will end the run. True has it return to the code all the same,
  // which may stop a debugger there and must then longjmp to `raise`.
  virtual bool delays_fault(std::jmp_buf& /*raise*/) { return false; }
};

// Code that is already compiled, and is offered at the given step.
class ReadyCode : public CodeSource {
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

}  // namespace marsc::runtime
