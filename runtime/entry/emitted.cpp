// Joins C++ that marsc emitted to the runtime, as compiled code like any other.
#include <fmt/core.h>
#include <marsc/abi.h>
#include <marsc/library.h>

#include <cfenv>
#include <csetjmp>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "isa/program_image.h"
#include "isa/registers.h"
#include "runtime/hosts/process/run.h"

namespace marsc::emitted::library {
namespace {

static_assert(registers_distance == abi::memory_offset - offsetof(abi::Context, registers));
static_assert(deadline_distance == abi::memory_offset - offsetof(abi::Context, deadline));
static_assert(stack_limit_distance == abi::memory_offset - offsetof(abi::Context, stack_limit));
static_assert(last_jump_distance == abi::memory_offset - offsetof(abi::Context, last_jump));
static_assert(4 * first_float == offsetof(abi::Registers, floating));
static_assert(4 * first_special == offsetof(abi::Registers, hi));

constexpr int usage_status = 2;

// The emitted code's registers are global, so there is only ever one run.
struct Run {
  isa::Program program;
  bool omits_at = false;
  Enter enter = nullptr;
  abi::Context* context = nullptr;
  abi::Exit exit = {};
  bool jumped = false;
  std::jmp_buf landing = {};
} current;

bool needs_omitted_at(uint32_t pc) {
  const isa::Statement* statement = current.omits_at ? current.program.statement_at(pc) : nullptr;
  return statement != nullptr && statement->part != 0 &&
         (statement->instruction.s == isa::reg::at || statement->instruction.t == isa::reg::at);
}

abi::Exit enter_code(abi::Context* context, uint64_t steps, uint32_t pc) {
  current.context = context;
  if (setjmp(current.landing) == 0) {
    current.enter(reinterpret_cast<unsigned char*>(context) + abi::memory_offset, steps, pc);
  }
  if (current.jumped && needs_omitted_at(current.exit.pc)) {
    throw std::runtime_error(
        fmt::format("the program returned to {:#010x}, in the middle of a pseudo-instruction, and "
                    "this C++ does not keep $at for that; emit it again with -O0",
                    current.exit.pc));
  }
  return current.exit;
}

}  // namespace

int run(int argc, char** argv, const Program& program, bool precise, Enter enter) {
  try {
    current.program = isa::from_portable_image(program.image, program.format);
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return usage_status;
  }
  std::fesetenv(FE_DFL_ENV);  // a link with -ffast-math would have subnormals taken for zero
  current.omits_at = program.omits_at;
  current.enter = enter;
  std::vector<uint32_t> entries;
  for (const Entry& entry : std::span(program.entries, program.entry_count)) {
    entries.push_back(entry.pc);
  }
  runtime::ReadyCode code({enter_code, entries, program.slack, precise});
  return runtime::run_main(argc, argv, current.program, code);
}

void leave(Steps steps, unsigned pc, bool jumped) {
  current.exit = {steps, pc};
  current.jumped = jumped;
  std::longjmp(current.landing, 1);
}

void before_load(Steps steps, unsigned pc, unsigned address, unsigned size) {
  current.context->services.before_load(current.context, steps, pc, address, size);
}

void before_store(Steps steps, unsigned pc, unsigned address, unsigned size, unsigned value) {
  // Emitted code may have folded the stored register into `value`, and an error shows it.
  const isa::Instruction& store = current.program.statement_at(pc)->instruction;
  if (store.op == isa::Op::Sw) current.context->registers.general[store.t] = value;
  current.context->services.before_store(current.context, steps, pc, address, size, value);
}

void overflow(Steps steps, unsigned pc) {
  current.context->services.overflow(current.context, steps, pc);
  __builtin_unreachable();
}

unsigned magnitude(unsigned address, Bits64 count) {
  return current.context->services.magnitude(current.context, address, count);
}

void run_syscall(Steps steps, unsigned pc) {
  current.context->services.syscall(current.context, steps, pc);
}

bool must_leave(Steps steps) { return current.context->services.poll(current.context, steps) != 0; }

}  // namespace marsc::emitted::library
