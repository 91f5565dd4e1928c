#include "runtime/engine/interpreter.h"

#include <fmt/core.h>

#include <bit>

#include "isa/registers.h"
#include "runtime/engine/fpu.h"

namespace marsc::runtime {
namespace {

using isa::Op;

int32_t as_signed(uint32_t value) { return static_cast<int32_t>(value); }

uint32_t checked(int64_t exact) {
  if (exact != static_cast<int32_t>(exact)) throw_overflow();
  return exact;
}

void trap_if(bool condition) {
  if (condition) throw_fault(FaultKind::Trap, cause::trap, "trap");
}

[[noreturn]] void throw_break(isa::Instruction instruction) {
  throw_fault(FaultKind::Break, cause::breakpoint,
              instruction.op == Op::Break
                  ? "break instruction executed; no code given."
                  : fmt::format("break instruction executed; code = {}.", instruction.immediate));
}

[[noreturn]] void throw_undefined(uint32_t word) {
  throw_fault(FaultKind::UndefinedInstruction, cause::undefined_instruction,
              fmt::format("undefined instruction ({:#010x})", word));
}

uint64_t accumulator(const abi::Registers& registers) {
  return uint64_t{registers.hi} << 32 | registers.lo;
}

void set_accumulator(abi::Registers& registers, uint64_t value) {
  registers.hi = value >> 32;
  registers.lo = value;
}

// Dividing by zero does nothing at all. In 64 bits, -2^31 / -1 needs no special case.
void divide(abi::Registers& registers, int64_t dividend, int64_t divisor) {
  if (divisor == 0) return;
  registers.hi = dividend % divisor;
  registers.lo = dividend / divisor;
}

// InstructionSet's lwl and its kin take Java's signed remainder, so from 0x80000000 up the place in
// the word is negative, and the byte number wraps (Binary.setByte).
int place_in_word(uint32_t address) { return as_signed(address) % 4; }

uint32_t with_byte(uint32_t word, int number, uint32_t byte) {
  const int shift = number % 4 * 8;
  return (word & ~(0xffU << shift)) | byte << shift;
}

uint32_t byte_of(uint32_t word, int number) { return word >> (number % 4 * 8) & 0xff; }

}  // namespace

Interpreter::Interpreter(State& state, Machine& machine, Schedule& schedule, Devices& devices,
                         Syscalls& syscalls)
    : state_(state),
      machine_(machine),
      schedule_(schedule),
      devices_(devices),
      syscalls_(syscalls),
      registers_(machine.registers()),
      base_(machine.memory.at(0)),
      low_bits_(machine.memory.storage().folding.low_bits) {}

void Interpreter::observe_with(Observer* observer) {
  const auto plain_part = [observer](isa::AddressRange range) {
    return Extent{range.first, observer == nullptr ? range.last - range.first + 1 : 0};
  };
  observer_ = observer;
  data_ = plain_part(machine_.layout().data);
  stack_ = plain_part(machine_.layout().stack);
}

inline bool Interpreter::is_plain_memory(uint32_t address, uint32_t size) const {
  return address % size == 0 && (data_.contains(address) || stack_.contains(address));
}

// What would be plain, if there were no observer.
inline bool Interpreter::is_observed_memory(uint32_t address, uint32_t size) const {
  const isa::MemoryLayout& layout = machine_.layout();
  return observer_ != nullptr && (address & (size - 1)) == 0 &&
         (layout.data.contains(address) || layout.stack.contains(address));
}

template <typename T>
[[gnu::always_inline]] inline T Interpreter::load(uint32_t address) {
  if (!is_plain_memory(address, sizeof(T))) [[unlikely]] {
    return static_cast<T>(load_with_care(address, sizeof(T)));
  }
  T value;
  std::memcpy(&value, plain_memory(address), sizeof value);
  return value;
}

template <typename T>
[[gnu::always_inline]] inline void Interpreter::store(uint32_t address, uint32_t value) {
  if (!is_plain_memory(address, sizeof(T))) [[unlikely]] {
    return store_with_care(address, sizeof(T), static_cast<T>(value));
  }
  std::memcpy(plain_memory(address), &value, sizeof(T));
}

uint32_t Interpreter::load_with_care(uint32_t address, uint32_t size) {
  if (is_observed_memory(address, size)) {
    observer_->on_load(address, size);
    const auto word = machine_.memory.read<uint32_t>(address & ~3U);
    return word >> (address % 4 * 8);  // the caller keeps only `size` bytes
  }
  machine_.check_access(address, size, cause::load);
  devices_.before_load(address);
  return load_part(address, size);
}

void Interpreter::store_with_care(uint32_t address, uint32_t size, uint32_t value) {
  if (is_observed_memory(address, size)) {
    observer_->on_store(address, size, value);
    if (size == 4) return machine_.memory.write(address, value);
    if (size == 2) return machine_.memory.write<uint16_t>(address, value);
    return machine_.memory.write<uint8_t>(address, value);
  }
  machine_.check_access(address, size, cause::store);
  devices_.before_store(address, value);
  store_part(address, value, size);
}

// To a device, a partial word or a doubleword is one access, at the address that it names.
uint32_t Interpreter::load_part(uint32_t address, uint32_t size) {
  if (observer_ != nullptr) {
    machine_.check_access(address, size, cause::load);
    observer_->on_load(address, size);
  }
  return machine_.load(address, size);
}

void Interpreter::store_part(uint32_t address, uint32_t value, uint32_t size) {
  if (observer_ != nullptr) {
    machine_.check_access(address, size, cause::store);
    observer_->on_store(address, size, value);
  }
  machine_.store(address, size, value);
  if (machine_.is_writable_text(address)) schedule_.pause();  // the slots may have moved
}

uint32_t Interpreter::load_left(uint32_t address, uint32_t value) {
  devices_.before_load(address);
  for (int i = 0; i <= place_in_word(address); ++i) {
    value = with_byte(value, 3 - i, load_part(address - i));
  }
  return value;
}

uint32_t Interpreter::load_right(uint32_t address, uint32_t value) {
  devices_.before_load(address);
  for (int i = 0; i <= 3 - place_in_word(address); ++i) {
    value = with_byte(value, i, load_part(address + i));
  }
  return value;
}

void Interpreter::store_left(uint32_t address, uint32_t value) {
  devices_.before_store(address, byte_of(value, 3));
  for (int i = 0; i <= place_in_word(address); ++i) {
    store_part(address - i, byte_of(value, 3 - i));
  }
}

void Interpreter::store_right(uint32_t address, uint32_t value) {
  devices_.before_store(address, value);
  for (int i = 0; i <= 3 - place_in_word(address); ++i) {
    store_part(address + i, byte_of(value, i));
  }
}

void Interpreter::load_double(uint32_t address, uint8_t number) {
  require_even(number, "first register");
  if (is_plain_memory(address, 8)) {
    std::memcpy(&registers_.floating[number], plain_memory(address), 8);
    return;
  }
  machine_.check_access(address, 8, cause::load);
  registers_.floating[number] = load_with_care(address, 4);
  registers_.floating[number + 1] = load_part(address + 4, 4);
}

void Interpreter::store_double(uint32_t address, uint8_t number) {
  require_even(number, "first register");
  if (is_plain_memory(address, 8)) {
    std::memcpy(plain_memory(address), &registers_.floating[number], 8);
    return;
  }
  machine_.check_access(address, 8, cause::store);
  store_with_care(address, 4, registers_.floating[number]);
  store_part(address + 4, registers_.floating[number + 1], 4);
}

// A branch in a delay slot keeps the first target, and postpones it (DelayedBranch.register).
template <bool Delayed>
inline uint32_t Interpreter::jump(uint32_t target, uint32_t pc) {
  if constexpr (!Delayed) return target;
  if (state_.delay == Delay::None) {
    state_.delayed_target = target;
    machine_.memory.context().last_jump = pc;
  }
  state_.delay = Delay::Registered;
  return pc + 4;
}

inline uint32_t Interpreter::apply_delayed_branch(uint32_t next) {
  if (state_.delay == Delay::Triggered) next = state_.delayed_target;
  state_.delay = state_.delay == Delay::Registered ? Delay::Triggered : Delay::None;
  return next;
}

// Returns the address of the next instruction.
template <Op Operation, bool Delayed>
[[gnu::always_inline]] inline uint32_t Interpreter::execute(const isa::Instruction& i, uint32_t pc,
                                                            abi::Registers& registers) {
  auto& r = registers.general;
  auto& f = registers.floating;
  auto& cop0 = registers.cop0;
  const uint32_t rs = r[i.s], rt = r[i.t], constant = i.immediate;
  const int32_t signed_rs = as_signed(rs), signed_rt = as_signed(rt);
  const uint32_t return_address = pc + (Delayed ? 8 : 4);
  const auto branch_if = [&](bool taken) { return taken ? jump<Delayed>(constant, pc) : pc + 4; };
  const auto call_if = [&](bool taken) {
    if (taken) r[isa::reg::ra] = return_address;
    return branch_if(taken);
  };
  const auto accumulate = [&](uint64_t amount) {
    set_accumulator(registers, accumulator(registers) + amount);
  };

  // clang-format off
  switch (Operation) {
    case Op::Nop:   break;
    case Op::Add:   r[i.d] = checked(int64_t{signed_rs} + signed_rt); break;
    case Op::Addu:  r[i.d] = rs + rt; break;
    case Op::Sub:   r[i.d] = checked(int64_t{signed_rs} - signed_rt); break;
    case Op::Subu:  r[i.d] = rs - rt; break;
    case Op::Addi:  r[i.t] = checked(int64_t{signed_rs} + i.immediate); break;
    case Op::Addiu: r[i.t] = rs + constant; break;
    case Op::Slt:   r[i.d] = signed_rs < signed_rt; break;
    case Op::Sltu:  r[i.d] = rs < rt; break;
    case Op::Slti:  r[i.t] = signed_rs < i.immediate; break;
    case Op::Sltiu: r[i.t] = rs < constant; break;
    case Op::Clo:   r[i.d] = std::countl_one(rs); break;
    case Op::Clz:   r[i.d] = std::countl_zero(rs); break;

    case Op::Mul:   set_accumulator(registers, int64_t{signed_rs} * signed_rt); r[i.d] = rs * rt; break;
    case Op::Mult:  set_accumulator(registers, int64_t{signed_rs} * signed_rt); break;
    case Op::Multu: set_accumulator(registers, uint64_t{rs} * rt); break;
    case Op::Madd:  accumulate(int64_t{signed_rs} * signed_rt); break;
    case Op::Maddu: accumulate(uint64_t{rs} * rt); break;
    case Op::Msub:  accumulate(-(int64_t{signed_rs} * signed_rt)); break;
    case Op::Msubu: accumulate(-(uint64_t{rs} * rt)); break;
    case Op::Div:   divide(registers, signed_rs, signed_rt); break;
    case Op::Divu:  divide(registers, rs, rt); break;
    case Op::Mfhi:  r[i.d] = registers.hi; break;
    case Op::Mflo:  r[i.d] = registers.lo; break;
    case Op::Mthi:  registers.hi = rs; break;
    case Op::Mtlo:  registers.lo = rs; break;

    case Op::And:   r[i.d] = rs & rt; break;
    case Op::Or:    r[i.d] = rs | rt; break;
    case Op::Xor:   r[i.d] = rs ^ rt; break;
    case Op::Nor:   r[i.d] = ~(rs | rt); break;
    case Op::Andi:  r[i.t] = rs & constant; break;
    case Op::Ori:   r[i.t] = rs | constant; break;
    case Op::Xori:  r[i.t] = rs ^ constant; break;
    case Op::Lui:   r[i.t] = constant << 16; break;
    case Op::Sll:   r[i.d] = rt << constant; break;
    case Op::Srl:   r[i.d] = rt >> constant; break;
    case Op::Sra:   r[i.d] = signed_rt >> constant; break;
    case Op::Sllv:  r[i.d] = rt << rs % 32; break;
    case Op::Srlv:  r[i.d] = rt >> rs % 32; break;
    case Op::Srav:  r[i.d] = signed_rt >> rs % 32; break;

    case Op::Movn:  if (rt != 0) r[i.d] = rs; break;
    case Op::Movz:  if (rt == 0) r[i.d] = rs; break;
    case Op::Movf:  case Op::MovfFlag: if (!condition_flag(registers, i.t)) r[i.d] = rs; break;
    case Op::Movt:  case Op::MovtFlag: if (condition_flag(registers, i.t)) r[i.d] = rs; break;

    case Op::Lb:    r[i.t] = int32_t{load<int8_t>(rs + constant)}; break;
    case Op::Lbu:   r[i.t] = load<uint8_t>(rs + constant); break;
    case Op::Lh:    r[i.t] = int32_t{load<int16_t>(rs + constant)}; break;
    case Op::Lhu:   r[i.t] = load<uint16_t>(rs + constant); break;
    case Op::Lw:    case Op::Ll: r[i.t] = load<uint32_t>(rs + constant); break;
    case Op::Lwl:   r[i.t] = load_left(rs + constant, rt); break;
    case Op::Lwr:   r[i.t] = load_right(rs + constant, rt); break;
    case Op::Lwc1:  f[i.t] = load<uint32_t>(rs + constant); break;
    case Op::Ldc1:  load_double(rs + constant, i.t); break;
    case Op::Sb:    store<uint8_t>(rs + constant, rt); break;
    case Op::Sh:    store<uint16_t>(rs + constant, rt); break;
    case Op::Sw:    store<uint32_t>(rs + constant, rt); break;
    case Op::Sc:    { uint32_t& result = r[i.t]; store<uint32_t>(rs + constant, rt); result = 1; break; }
    case Op::Swl:   store_left(rs + constant, rt); break;
    case Op::Swr:   store_right(rs + constant, rt); break;
    case Op::Swc1:  store<uint32_t>(rs + constant, f[i.t]); break;
    case Op::Sdc1:  store_double(rs + constant, i.t); break;

    case Op::Beq:    return branch_if(rs == rt);
    case Op::Bne:    return branch_if(rs != rt);
    case Op::Blez:   return branch_if(signed_rs <= 0);
    case Op::Bgtz:   return branch_if(signed_rs > 0);
    case Op::Bltz:   return branch_if(signed_rs < 0);
    case Op::Bgez:   return branch_if(signed_rs >= 0);
    case Op::Bltzal: return call_if(signed_rs < 0);
    case Op::Bgezal: return call_if(signed_rs >= 0);
    case Op::Bc1f:   case Op::Bc1fFlag: return branch_if(!condition_flag(registers, i.t));
    case Op::Bc1t:   case Op::Bc1tFlag: return branch_if(condition_flag(registers, i.t));
    case Op::J:      return branch_if(true);
    case Op::Jal:    return call_if(true);
    case Op::Jr:     return jump<Delayed>(rs, pc);
    // These link before they read their target.
    case Op::Jalr:   if (i.d != 0) r[i.d] = return_address; return jump<Delayed>(r[i.s], pc);
    case Op::JalrRa: r[isa::reg::ra] = return_address; return jump<Delayed>(r[i.s], pc);

    case Op::Syscall: syscalls_.run(); if (devices_.can_interrupt()) schedule_.pause(); break;
    case Op::Break: case Op::BreakCode: throw_break(i);
    case Op::Teq:   trap_if(rs == rt); break;
    case Op::Tne:   trap_if(rs != rt); break;
    case Op::Tge:   trap_if(signed_rs >= signed_rt); break;
    case Op::Tgeu:  trap_if(rs >= rt); break;
    case Op::Tlt:   trap_if(signed_rs < signed_rt); break;
    case Op::Tltu:  trap_if(rs < rt); break;
    case Op::Teqi:  trap_if(rs == constant); break;
    case Op::Tnei:  trap_if(rs != constant); break;
    case Op::Tgei:  trap_if(signed_rs >= i.immediate); break;
    case Op::Tgeiu: trap_if(rs >= constant); break;
    case Op::Tlti:  trap_if(signed_rs < i.immediate); break;
    case Op::Tltiu: trap_if(rs < constant); break;
    case Op::Mfc0:  r[i.t] = isa::cop0::exists(i.d) ? cop0[i.d] : 0; break;
    case Op::Mtc0:  if (isa::cop0::exists(i.d)) cop0[i.d] = rt; schedule_.pause(); break;
    case Op::Eret:
      cop0[isa::cop0::status] &= ~exception_level;
      schedule_.pause();
      machine_.memory.context().last_jump = pc;
      return cop0[isa::cop0::epc];

    default: execute_floating(i, registers);
  }
  // clang-format on
  return pc + 4;
}

const Slot* Interpreter::fetch(uint32_t pc) {
  if (pc % 4 == 0 && machine_.is_text(pc)) return &machine_.text.slot_at(pc);
  if (pc % 4 == 0 && machine_.settings.self_modifying) {
    if (const std::optional<uint32_t> word = machine_.word_at(pc)) {
      from_data_[0] = decode_stored_word(*word, pc);
      return from_data_.data();
    }
  }
  throw_address_error(FaultKind::BadJump, cause::load, "invalid program counter value: ", pc);
}

// Runs for as long as the instructions are Plain, and follow `slot` or lie in user text. Each kind
// of instruction ends with its own jump to the next, which the host predicts far better than the
// one jump of a switch.
template <bool Delayed>
void Interpreter::run_from(const Slot* slot) {  // NOLINT(readability-function-size): a table
  static constexpr void* labels[] = {
#define INSTRUCTION(name, ...) &&name,
#include "isa/instructions.def"
  };
  abi::Context& context = machine_.memory.context();
  const std::span<const Slot> user_text = machine_.text.user_slots();
  const uint32_t text_base = machine_.layout().text.first;
  uint64_t steps = machine_.steps;
  uint32_t pc = machine_.pc;

  const auto advance = [&](uint32_t next) __attribute__((always_inline)) {
    context.registers.general[isa::reg::zero] = 0;
    if constexpr (Delayed) next = apply_delayed_branch(next);
    if (next == pc + 4) {
      ++slot;
    } else if (const uint32_t index = std::rotr(next - text_base, 2);  // huge unless aligned
               index < user_text.size()) [[likely]] {
      slot = &user_text[index];
    } else {
      if constexpr (!Delayed) context.last_jump = pc;
      slot = &from_data_.back();
    }
    machine_.pc = pc = next;
    return steps < context.deadline.load(std::memory_order_relaxed) &&
           slot->kind == Slot::Kind::Plain;
  };

  goto* labels[static_cast<size_t>(slot->instruction.op)];
#define INSTRUCTION(name, ...)                                                                \
  name:                                                                                       \
  machine_.steps = ++steps;                                                                   \
  if (!advance(execute<Op::name, Delayed>(slot->instruction, pc, context.registers))) return; \
  goto* labels[static_cast<size_t>(slot->instruction.op)];
#include "isa/instructions.def"
}

void Interpreter::run(bool to_entry) {
  const std::atomic<uint64_t>& deadline = machine_.memory.context().deadline;
  const uint64_t first_step = machine_.steps;
  do {
    const Slot* slot = fetch(machine_.pc);
    if (slot->kind == Slot::Kind::Empty) {
      state_.ran_off_text = true;
      return schedule_.end_by_exit(0);
    }
    if (slot->kind == Slot::Kind::Undefined) {
      ++machine_.steps;
      throw_undefined(*machine_.word_at(machine_.pc));
    }
    const bool can_hand_over = to_entry && machine_.steps != first_step && !branch_pending();
    if (slot->kind == Slot::Kind::Entry && can_hand_over) return;
    machine_.settings.delayed_branching ? run_from<true>(slot) : run_from<false>(slot);
  } while (machine_.steps < deadline.load(std::memory_order_relaxed));
}

template <bool Delayed>
bool Interpreter::run_observed(bool to_entry) {
  abi::Context& context = machine_.memory.context();
  const uint32_t text_base = machine_.layout().text.first;
  const uint64_t first_step = machine_.steps;
  do {
    const uint32_t pc = machine_.pc;
    const std::span<const Slot> user_text = machine_.text.user_slots();
    const uint32_t index = std::rotr(pc - text_base, 2);
    const Slot slot = index < user_text.size() ? user_text[index] : *fetch(pc);
    if (slot.kind == Slot::Kind::Empty || slot.kind == Slot::Kind::Undefined) {
      run(false);
      break;
    }
    if (slot.kind == Slot::Kind::Entry && to_entry && machine_.steps != first_step) break;
    if (!observer_->before(machine_, slot.instruction)) return false;
    ++machine_.steps;
    uint32_t next = 0;
    switch (slot.instruction.op) {
#define INSTRUCTION(name, ...) \
  case Op::name: next = execute<Op::name, Delayed>(slot.instruction, pc, context.registers); break;
#include "isa/instructions.def"
    }
    context.registers.general[isa::reg::zero] = 0;
    if constexpr (Delayed) {
      next = apply_delayed_branch(next);
    } else if (next != pc + 4 && std::rotr(next - text_base, 2) >= user_text.size()) {
      context.last_jump = pc;
    }
    machine_.pc = next;
    observer_->after(machine_, slot.instruction);
  } while (machine_.steps < context.deadline.load(std::memory_order_relaxed));
  return true;
}

bool Interpreter::run_observed(bool to_entry) {
  return machine_.settings.delayed_branching ? run_observed<true>(to_entry)
                                             : run_observed<false>(to_entry);
}

// Simulator applies a pending branch after it has chosen the handler, so the branch wins.
void Interpreter::enter_handler() {
  machine_.pc = apply_delayed_branch(machine_.layout().exception_handler);
}

}  // namespace marsc::runtime
