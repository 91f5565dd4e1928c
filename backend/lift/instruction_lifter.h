// What each instruction means, as IR statements. The interpreter says the same independently.
#pragma once

#include "backend/ir/ir.h"
#include "isa/tripwires.h"

namespace marsc::backend {

// How an instruction passes control on.
struct Transfer {
  enum class Kind : uint8_t {
    Next,
    Jump,       // to `target`, if `condition`
    Call,       // likewise, with the link register already written
    Interpret,  // no statements: the interpreter must run it
    Fault,      // likewise, and it always raises an exception
  };

  Kind kind = Kind::Next;
  ir::Value target = {};
  ir::Value condition = {};  // null for always
};

// The segments that each base register is expected to point into.
using BaseSegments = std::array<ir::Segments, 32>;
BaseSegments guess_base_segments(const isa::Program& program);
bool guess_points_at_devices(const isa::Program& program);

class InstructionLifter {
 public:
  InstructionLifter(const ir::Module& module, const isa::Tripwires* wires);

  // Appends the instruction's statements to the block, but does not count its step.
  Transfer lift(const isa::Statement& source, ir::Block& block);

 private:
  using Value = ir::Value;

  // Each handles one group of instructions, and passes any other on to the next.
  Transfer lift_arithmetic();
  Transfer lift_multiplication();
  Transfer lift_access();
  Transfer lift_branch();
  Transfer lift_system();
  Transfer lift_float();

  Value word(uint32_t number) const { return values_.word(number); }
  Value read(ir::Variable variable) const { return values_.read(variable); }
  Value rs() const { return read(in_.s); }
  Value rt() const { return read(in_.t); }
  Value immediate() const { return word(in_.immediate); }
  Value flag() const;
  Value address() const { return rs() + immediate(); }

  Transfer emit(ir::Statement statement);
  Transfer set(ir::Variable target, Value value);
  Transfer set_checked(ir::Statement::Kind kind, ir::Variable target, Value a, Value b);
  Transfer divide(ir::Op quotient, ir::Op remainder);
  Transfer load(ir::Variable target, uint8_t size, bool sign_extends = false);
  Transfer store(Value value, uint8_t size);
  Transfer access_partial_word(bool left, bool stores);
  Transfer branch(Value condition) const;
  Transfer call(Value target, ir::Variable link, Value condition = {});
  Transfer trap_if(Value condition);
  void guard_watched_bytes(Value address, uint8_t size);
  Transfer lift_float_operation(ir::Type type, isa::Op single_form);
  Transfer round_to_word(isa::Op single_form, Value x);

  const ir::Module& module_;
  const isa::Tripwires* wires_;  // may be null
  ir::ValuePool& values_;
  BaseSegments base_segments_;
  isa::Instruction in_;
  uint32_t pc_ = 0;
  ir::Block* block_ = nullptr;
};

}  // namespace marsc::backend
