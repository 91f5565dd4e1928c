// Queries on statements, functions and modules.
#include "backend/ir/ir.h"

#include <algorithm>

#include "isa/register_use.h"
#include "isa/registers.h"

namespace marsc::ir {
namespace {

// The registers in one of a service's masks, or in that mask of any service.
RegisterSet service_registers(const isa::Syscall* service, uint64_t isa::Syscall::* mask) {
  uint64_t bits = 0;
  for (const isa::Syscall& each : service ? std::span(service, 1) : isa::all_syscalls()) {
    bits |= each.*mask;
  }
  return registers_in(bits);
}

}  // namespace

RegisterSet registers_in(uint64_t mask) {
  RegisterSet registers;
  for (; mask != 0; mask &= mask - 1) {
    const Variable v = std::countr_zero(mask);
    registers.add(v);
    if (var::is_single(v)) registers.add(var::double_of(v - var::first_single));
  }
  return registers;
}

Value Statement::result() const {
  switch (kind) {
    case Kind::Assign: return a;
    case Kind::CheckedAdd: return a + b;
    case Kind::CheckedSub: return a - b;
    default: return {};
  }
}

void Statement::drop_overflow_check() {
  a = result();
  b = {};
  kind = Kind::Assign;
}

void Statement::substitute(const std::function<Value(Value)>& replacement) {
  if (a) a = ir::substitute(a, replacement);
  if (b) b = ir::substitute(b, replacement);
}

RegisterSet Statement::reads() const {
  if (kind != Kind::Syscall) return b ? a->reads | b->reads : a->reads;
  // What an unknown service leaves alone, and the other half of a double, pass through.
  RegisterSet registers = service_registers(service, &isa::Syscall::reads);
  for (Variable v : writes()) {
    if (service == nullptr || var::is_double(v)) registers.add(v);
  }
  return registers | RegisterSet{isa::reg::v0};
}

RegisterSet Statement::writes() const {
  return kind == Kind::Syscall ? service_registers(service, &isa::Syscall::writes)
                               : RegisterSet{target};
}

uint32_t Function::steps() const {
  uint32_t total = 0;
  for (const Block& block : blocks) total += block.steps;
  return total;
}

bool Function::has_fast_loops() const {
  return std::ranges::count(blocks, Version::Guard, &Block::version) != 0;
}

bool Function::makes_calls() const {
  return std::ranges::any_of(
      blocks, [](const Block& block) { return block.terminator.kind == Terminator::Kind::Call; });
}

bool Function::calls_interpreter() const {
  return std::ranges::any_of(blocks, [](const Block& block) {
    return (block.terminator.kind == Terminator::Kind::Leave && !block.terminator.ends_run) ||
           std::ranges::any_of(block.statements, &Statement::is_guard);
  });
}

RegisterSet Function::named_registers() const {
  RegisterSet named;
  for (const Block& block : blocks) {
    if (block.terminator.value) named |= block.terminator.value->reads;
    for (const Statement& s : block.statements) {
      if (s.kind != Statement::Kind::Syscall) named |= s.reads() | s.writes();
    }
  }
  return named;
}

std::vector<BlockId> Function::entries() const {
  std::vector<BlockId> found;
  for (BlockId id = 0; id < blocks.size(); ++id) {
    if (blocks[id].is_entry) found.push_back(id);
  }
  return found;
}

BlockId Function::add(Block block) {
  blocks.push_back(std::move(block));
  return blocks.size() - 1;
}

std::vector<const Function*> Module::functions_and_copies() const {
  std::vector<const Function*> all;
  all.reserve(functions.size() + plain_copies.size());
  for (const Function& function : functions) all.push_back(&function);
  for (const Function& copy : plain_copies) all.push_back(&copy);
  return all;
}

const Function* Module::function_at(uint32_t address) const {
  const auto found = std::ranges::lower_bound(functions, address, {}, &Function::address);
  return found != functions.end() && found->address() == address ? &*found : nullptr;
}

std::vector<const Function*> Module::indirect_targets() const {
  std::vector<const Function*> targets;
  for (const isa::Symbol& symbol : program->symbols) {
    const Function* target = symbol.address_taken ? function_at(symbol.address) : nullptr;
    if (target != nullptr) targets.push_back(target);
  }
  std::ranges::sort(targets);
  targets.erase(std::ranges::unique(targets).begin(), targets.end());
  return targets;
}

const Function* Module::target_of(const Terminator& terminator) const {
  using enum Terminator::Kind;
  const bool transfers = terminator.kind == Call || terminator.kind == TailJump;
  return transfers && terminator.value.constant() ? function_at(terminator.value->payload)
                                                  : nullptr;
}

RegisterSet Module::shown_at(uint32_t pc) const {
  return registers_in(isa::registers_shown(*program, pc).to_ullong());
}

RegisterSet Module::needed_after(const Terminator& terminator) const {
  if (!terminator.escapes()) return {};
  return terminator.ends_run ? shown_at(terminator.pc) : observable;
}

std::vector<uint32_t> Module::entry_addresses() const {
  std::vector<uint32_t> addresses;
  for (const Function* function : functions_and_copies()) {
    for (BlockId id : function->entries()) {
      const Block& entry = function->blocks[id];
      if (!entry.is_landing && program->statement_at(entry.address) != nullptr) {
        addresses.push_back(entry.address);
      }
    }
  }
  std::ranges::sort(addresses);
  return addresses;
}

std::vector<isa::AddressRange> Module::ranges_of(Segments segments) const {
  const isa::MemoryLayout& layout = program->layout();
  if (segments == Segments::Data || layout.stack.first == layout.data.first) return {layout.data};
  if (segments == Segments::Stack) return {layout.stack};
  if (segments == Segments::DataOrStack) return {layout.data, layout.stack};
  return {layout.stack, layout.data};
}

bool Module::is_ordinary(int64_t first, int64_t last) const {
  const isa::MemoryLayout& layout = program->layout();
  return std::ranges::any_of(
      std::array{layout.data, layout.stack, layout.kernel_data},
      [&](isa::AddressRange range) { return first >= range.first && last <= range.last; });
}

}  // namespace marsc::ir
