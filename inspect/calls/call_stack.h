// The calls that are open, as a run makes and ends them.
//
// Programs do not keep to `jal` and `jr $ra`. A jump or a fall into another routine is a call that
// shares its caller's return. A return may skip several callers. And a call is over, though it
// never returned, once the program is back in the code that it started in or makes that same call
// again from no deeper in the stack.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "isa/program.h"
#include "runtime/engine/observer.h"

namespace marsc::inspect {

// The place in Program::text of the statement at an address, or else the size of the text.
inline size_t statement_index(const isa::Program& program, uint32_t address) {
  const std::vector<isa::Statement>& text = program.text;
  const size_t guess = (address - program.layout().text.first) / 4;
  if (guess < text.size() && text[guess].address == address) [[likely]]
    return guess;
  const isa::Statement* statement = program.statement_at(address);
  return statement != nullptr ? statement - text.data() : text.size();
}

struct OpenCall {
  enum class Kind : uint8_t { Start, Call, Jump, Exception };

  Kind kind;
  uint32_t routine;
  const isa::Statement* site;  // what was running in the caller; null if that is not known
  uint32_t sp = std::numeric_limits<uint32_t>::max();
  uint64_t began = 0;  // a step
};

class CallStack : public runtime::Observer {
 public:
  // With the calls that are open at `pc`, outermost first.
  CallStack(const isa::Program& program, uint32_t pc, std::span<const OpenCall> open = {});

  bool before(const runtime::Machine& machine, const isa::Instruction& instruction) override;
  void after(const runtime::Machine& machine, const isa::Instruction& instruction) override;

  // The first is the Start.
  std::span<const OpenCall> calls() const { return calls_; }

 protected:
  // With the call on top of the stack.
  virtual void entered() {}
  virtual void leaving(uint64_t /*step*/) {}

  void unwind_to(size_t depth, uint64_t step);
  size_t running() const { return running_; }  // as statement_index

 private:
  struct Facts {
    bool is_routine = false;
    uint32_t era = 0;      // in which it last ran, if no call was open then
    uint32_t open_at = 0;  // the depth of its latest call that is open
  };
  struct Transfer {
    isa::Op op = isa::Op::Nop;
    size_t from = 0;
  };

  const isa::Statement* statement(size_t index) const;
  void push(const OpenCall& call);
  void call(const runtime::Machine& machine, size_t from);
  bool return_to(const runtime::Machine& machine);
  void arrive(uint64_t step, size_t from);

  const isa::Program& program_;
  std::vector<Facts> facts_;  // by statement_index
  std::vector<OpenCall> calls_;
  std::vector<uint32_t> shadowed_;  // for each call, the `open_at` that it replaced
  uint32_t era_ = 1;                // ends with a return from what seemed to be the start
  size_t running_;
  uint32_t pc_;  // where control is, but for an exception
  Transfer delayed_;
  std::optional<size_t> came_from_;  // by a jump or a fall, which counts if the run goes on
};

}  // namespace marsc::inspect
