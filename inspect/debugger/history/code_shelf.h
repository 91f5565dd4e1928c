// The program as compiled for each set of tripwires that has been in use for long.
#pragma once

#include <functional>
#include <list>
#include <memory>

#include "isa/tripwires.h"
#include "runtime/engine/code_source.h"

namespace marsc::inspect {

// Gives a source of precise code, which is asked by the effort spent in place of the step. Or null.
using Compiler =
    std::function<std::unique_ptr<runtime::CodeSource>(std::shared_ptr<const isa::Tripwires>)>;

class CodeShelf final : public runtime::CodeSource {
 public:
  // With no compiler, all is interpreted.
  explicit CodeShelf(Compiler compiler) : compiler_(std::move(compiler)) {}

  // Tells whether that changes what is offered, which may be no code.
  bool choose(const isa::Tripwires& wires);
  // Of work done under the chosen wires, in steps of the plain interpreter.
  void add_effort(uint64_t steps);

  Offer offer(uint64_t /*steps*/) override { return {.code = offered_}; }

 private:
  struct Version {
    std::shared_ptr<const isa::Tripwires> wires;
    std::unique_ptr<runtime::CodeSource> source = nullptr;
    const abi::CompiledCode* code = nullptr;
    uint64_t effort = 0;
    uint64_t ask_at = 0;  // that much effort
  };

  Compiler compiler_;
  std::list<Version> versions_;  // the chosen one first
  const abi::CompiledCode none_ = {.entries = {}, .precise = true};
  const abi::CompiledCode* offered_ = &none_;
};

}  // namespace marsc::inspect
