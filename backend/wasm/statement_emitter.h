// Emits the straight-line part of a function: values, statements and their checks.
#pragma once

#include <optional>
#include <unordered_map>

#include "backend/ir/register_plan.h"
#include "backend/wasm/unit.h"

namespace marsc::backend::wasm {

class StatementEmitter {
 public:
  StatementEmitter(Unit& unit, const ir::Function& function, Code& code)
      : unit_(unit), function_(function), code_(code) {}

  void emit(const ir::Statement& statement);
  // Pushes it. The registers that it reads must be held.
  void push(ir::Value value);
  // Pushes an I32 or Bool into a local, which the caller releases.
  Local keep(ir::Value value);

  Local local_of(ir::Variable variable, ir::Type type);
  Local local_of(ir::Variable variable) { return local_of(variable, ir::register_type(variable)); }
  void release_temporary(ir::Variable temporary);
  // Loads those of them that are not held yet.
  void hold(ir::RegisterSet registers);
  // Stores those of them that are dirty, and leaves the state as it is, for use on a side path.
  void store(ir::RegisterSet registers);
  // Makes any NaN in the local the canonical one.
  void settle(Local local, ir::Type type);

  void push_steps(int64_t further = 0);
  // Returns to the runtime.
  void leave(uint32_t pc, int64_t further_steps, ir::RegisterSet needed, int64_t how = leaving);

  // Has accesses at this address use that distance from the place in a local, until `end_sweeps`.
  void sweep(ir::Value address, Local pointer, int32_t distance);
  void end_sweeps() { swept_.clear(); }
  // Those of earlier accesses, which are used again within a block.
  void forget_places();
  // The place of an address that is in the data or the stack.
  void push_ordinary_place(ir::Value address);

  ir::Residence state;

 private:
  struct KnownPlace {
    ir::Displaced address;
    Local local;
  };
  struct SweptPlace {
    Local pointer;
    int32_t distance;
  };

  void count_uses(ir::Value value);
  void evaluate(ir::Value value);
  void compute(ir::Value value);
  void convert(ir::Value value);
  void divide(ir::Value value);
  void push_variable(ir::Variable variable, ir::Type type);
  void assign(ir::Variable variable, ir::Value value);
  void write(ir::Variable variable, ir::Type type);
  void forget_places_from(ir::RegisterSet written);

  void emit_checked_sum(const ir::Statement& statement);
  void emit_access(const ir::Statement& statement);
  void emit_guard_span(const ir::Statement& statement);
  void emit_table(const ir::Statement& statement);
  void emit_syscall(const ir::Statement& statement);
  uint32_t push_unchecked_place(ir::Value address);
  void push_checked_place(const ir::Statement& access);
  void ask_runtime(const ir::Statement& access);
  // Gives a local with the place of the statement's address, if that begins `length` bytes in one
  // of its segments. Else `otherwise` runs, and pushes the place or leaves.
  Local check_segments(const ir::Statement& statement, uint32_t length,
                       const std::function<void()>& otherwise);
  void test_range(const ir::Statement& statement, uint32_t length, isa::AddressRange range,
                  Local place);
  void remember_place(ir::Value address, Local place);
  void leave_before(const ir::Statement& statement);
  void leave_before_if(const ir::Statement& statement);  // on the condition on the stack
  // Pushes the first arguments of a routine that may end the run.
  void begin_call_about(const ir::Statement& statement);

  Unit& unit_;
  const ir::Function& function_;
  Code& code_;
  std::unordered_map<ir::Variable, Local> locals_;
  std::vector<KnownPlace> places_;
  std::unordered_map<const ir::Node*, SweptPlace> swept_;

  // The parts of the value being pushed, so that one which occurs twice is worked out once.
  struct Part {
    uint32_t uses = 0;
    std::optional<Local> kept;
  };
  std::unordered_map<const ir::Node*, Part> parts_;
};

}  // namespace marsc::backend::wasm
