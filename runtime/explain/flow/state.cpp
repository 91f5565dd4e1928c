#include "runtime/explain/flow/state.h"

#include <algorithm>

namespace marsc::runtime::flow {
namespace {

using isa::Op;
namespace reg = isa::reg;

constexpr size_t most_saved_words = 32;

Value constant(uint32_t number) { return {reg::zero, number}; }

Value sum(Value left, Value right) {
  if (right.is_constant()) return left.plus(right.offset);
  return left.is_constant() ? right.plus(left.offset) : Value();
}

Value difference(Value left, Value right) {
  return right.is_constant() ? left.plus(-right.offset) : Value();
}

Value either_bits(Value left, Value right) {
  if (left.is_constant() && right.is_constant()) return constant(left.offset | right.offset);
  return left == constant(0) || right == constant(0) ? sum(left, right) : Value();
}

Value result_of(const State& state, const isa::Instruction& i, uint32_t link) {
  const Value s = state.registers[i.s], t = state.registers[i.t];
  // clang-format off
  switch (i.op) {
    case Op::Add:  case Op::Addu:  return sum(s, t);
    case Op::Addi: case Op::Addiu: return s.plus(i.immediate);
    case Op::Sub:  case Op::Subu:  return difference(s, t);
    case Op::Or:   return either_bits(s, t);
    case Op::Ori:  return either_bits(s, constant(i.immediate));
    case Op::Lui:  return constant(i.target() << 16);
    case Op::Jal:  case Op::Jalr: case Op::JalrRa: return constant(link);
    case Op::Lw:   break;
    default:       return {};
  }
  // clang-format on
  const SavedWord* word = state.word_at(state.address_of(i));
  return word != nullptr ? word->value : Value();
}

// Follows the words of the stack, and any other that holds the return address.
void store(State& state, const isa::Statement& statement) {
  const isa::Instruction& i = statement.instruction;
  const Value address = state.address_of(i);
  const Value value = i.op == Op::Sw ? state.registers[i.t] : Value();
  if (!address.is_known()) return;
  std::erase_if(state.saved, [&](const SavedWord& word) { return word.address == address; });
  if (value == return_address ||
      (address.base == reg::sp && state.saved.size() < most_saved_words)) {
    state.saved.push_back({address, value, &statement});
  }
}

void serve(State& state) {
  const uint64_t written = state.written_by_syscall();
  for (const uint8_t r : {reg::v0, reg::a0, reg::a1}) {
    if ((written >> r & 1) != 0) state.registers[r] = {};
  }
}

void note_uneven_paths(State& state, const State& other, const isa::Statement& place,
                       bool closes_loop) {
  const Value ours = state.registers[reg::sp], theirs = other.registers[reg::sp];
  if (!ours.is_known() || ours == theirs) return;
  state.unbalanced_call = other.unbalanced_call;
  if (ours.base == theirs.base) {
    state.uneven_paths = {&place, static_cast<int32_t>(theirs.offset - ours.offset)};
    state.is_uneven_loop = closes_loop;
  } else {
    state.uneven_paths = other.uneven_paths;
    state.is_uneven_loop = other.is_uneven_loop;
  }
}

}  // namespace

State::State() {
  for (size_t r = 0; r < registers.size(); ++r) registers[r].base = r;
}

void State::run(const isa::Statement& statement, uint32_t link) {
  const isa::Instruction& i = statement.instruction;
  const isa::Form& form = isa::form_of(i.op);
  if (i.op == Op::Syscall) return serve(*this);
  if (form.writes == isa::use::None && form.has(isa::Operand::Base)) return store(*this, statement);

  const uint8_t target = (form.writes & isa::use::D) != 0    ? i.d
                         : (form.writes & isa::use::T) != 0  ? i.t
                         : (form.writes & isa::use::Ra) != 0 ? reg::ra
                                                             : reg::zero;
  if (target != reg::zero) registers[target] = result_of(*this, i, link);
}

void State::return_from(const isa::Statement& call, const State& callee) {
  const Value moved = callee.registers[reg::sp];
  if (moved.base == reg::sp && moved.offset != 0) {
    unbalanced_call = {&call, static_cast<int32_t>(moved.offset)};
  } else if (!moved.is_known() && registers[reg::sp].is_known()) {
    unbalanced_call = callee.unbalanced_call;
    uneven_paths = callee.uneven_paths;
    is_uneven_loop = callee.is_uneven_loop;
  }
  const std::array<Value, 32> at_call = registers;
  std::ranges::transform(callee.registers, registers.begin(), [&](Value value) {
    return value.is_known() ? at_call[value.base].plus(value.offset) : Value();
  });
}

bool State::merge(const State& other, const isa::Statement& place, bool closes_loop) {
  note_uneven_paths(*this, other, place, closes_loop);
  bool lost = std::erase_if(saved, [&](const SavedWord& word) {
                const SavedWord* twin = other.word_at(word.address);
                return twin == nullptr || twin->value != word.value;
              }) != 0;
  for (size_t r = 0; r < registers.size(); ++r) {
    if (!registers[r].is_known() || registers[r] == other.registers[r]) continue;
    registers[r] = {};
    lost = true;
  }
  return lost;
}

const isa::Syscall* State::service() const {
  const Value number = registers[reg::v0];
  return number.is_constant() ? isa::find_syscall(number.offset) : nullptr;
}

uint64_t State::written_by_syscall() const {
  constexpr uint64_t any_result = 1 << reg::v0 | 1 << reg::a0 | 1 << reg::a1;
  return service() != nullptr ? service()->writes : any_result;
}

const SavedWord* State::word_at(Value address) const {
  const auto found = std::ranges::find(saved, address, &SavedWord::address);
  return found != saved.end() ? &*found : nullptr;
}

const SavedWord* State::word_holding(Value value) const {
  const auto found = std::ranges::find(saved, value, &SavedWord::value);
  return found != saved.end() ? &*found : nullptr;
}

}  // namespace marsc::runtime::flow
