// The dispatcher is in control between stretches of either engine. There it does the chores of a
// tick, raises interrupts and exceptions, and chooses the engine for the next stretch.
//
// The step limit and interrupts must fall on an exact step, which only the interpreter can promise.
// So compiled code is made to leave `slack` steps early, and the interpreter runs the rest.
#include "runtime/engine/dispatcher.h"

#include <algorithm>
#include <csetjmp>
#include <exception>
#include <stdexcept>
#include <utility>

#include "runtime/engine/magnitude.h"
#include "runtime/os/big_stack.h"

namespace marsc::runtime {
namespace {

class Dispatcher {
 public:
  Dispatcher(Session& session, CodeSource* source);
  void run();

 private:
  uint64_t exact_stop() const;
  bool has_room_for_code(uint64_t stop) const;
  bool renew_deadline();
  void tick();
  void take_interrupt();
  void ask_for_code();
  void run_stretch();
  void interpret(uint64_t stop, bool to_entry);
  void count_fetch();
  void run_compiled();
  void raise(Fault fault);

  template <typename Service>
  static void serve(uint64_t steps, uint32_t pc, Service service);
  static uint32_t poll(abi::Context* context, uint64_t steps);
  static const abi::Services services;
  static thread_local Dispatcher* current;

  Session& session_;
  Machine& machine_;
  Supervisor& supervisor_;
  uint64_t step_limit_;
  bool counts_each_fetch_;
  uint32_t last_fetch_ = 0;

  CodeSource* source_;
  uint64_t ask_at_ = 0;
  abi::CompiledCode code_;
  uint64_t stranded_after_ = 0;  // this many interpreted steps
  bool code_declined_ = false;

  std::jmp_buf landing_{};
  std::exception_ptr thrown_;  // by a service, on its way past the frames of compiled code
};

thread_local Dispatcher* Dispatcher::current = nullptr;

// MARS's `ic` leaves out kernel text, and an instruction that jumps to itself, which a program does
// only until a step limit ends it. Without those it follows from the count of steps.
bool must_count_each_fetch(const isa::Program& program, const RunOptions& options) {
  const bool has_kernel_text =
      !program.text.empty() && program.layout().kernel_text.contains(program.text.back().address);
  return options.count_fetches &&
         (has_kernel_text || options.max_steps != unlimited || program.settings.self_modifying ||
          program.settings.delayed_branching);
}

Dispatcher::Dispatcher(Session& session, CodeSource* source)
    : session_(session),
      machine_(session.machine),
      supervisor_(session.supervisor),
      step_limit_(session.options.max_steps),
      counts_each_fetch_(must_count_each_fetch(session.program, session.options)),
      source_(machine_.settings.self_modifying || counts_each_fetch_ ? nullptr : source) {
  if (const auto& keys = session.options.keys; keys && keys->stop_step) {
    step_limit_ = std::min(step_limit_, *keys->stop_step);
  }
  if (source_ == nullptr) ask_at_ = unlimited;
  machine_.memory.context().services = services;
}

void Dispatcher::run() {
  struct Restore {
    Dispatcher* outer;
    ~Restore() { current = outer; }
  } const restore{std::exchange(current, this)};

  if (session_.options.max_frames == 0) supervisor_.end(Ending::FrameLimit);
  while (!supervisor_.ended()) {
    if (machine_.steps >= step_limit_) {
      return supervisor_.end(step_limit_ < session_.options.max_steps ? Ending::Closed
                                                                      : Ending::StepLimit);
    }
    if (machine_.steps >= ask_at_) ask_for_code();
    if (supervisor_.tick_is_due()) tick();
    if (session_.devices.can_interrupt()) take_interrupt();
    try {
      if (!supervisor_.ended()) run_stretch();
    } catch (Fault& fault) {
      raise(std::move(fault));
    } catch (const Abandoned&) {
      --machine_.steps;
      auto& interpreted = session_.outcome.interpreted_steps;
      interpreted = std::min(interpreted, machine_.steps);
    }
  }
  if (session_.options.count_fetches && !counts_each_fetch_) {
    // The fetch that finds no instruction counts, and a first one from address 0 does not.
    const bool fetched_nothing =
        session_.interpreter.ran_off_text() && machine_.layout().text.contains(machine_.pc);
    session_.outcome.fetches = machine_.steps + fetched_nothing - (session_.program.entry == 0);
  }
}

void Dispatcher::tick() {
  supervisor_.begin_tick();
  session_.output.flush();
  session_.camera.tick();
  session_.stage.tick();
}

void Dispatcher::take_interrupt() {
  if (session_.interpreter.branch_pending()) return;
  if (const std::optional<uint32_t> cause = session_.devices.take_interrupt()) {
    machine_.note_exception(*cause);
    session_.interpreter.enter_handler();
  }
}

void Dispatcher::ask_for_code() {
  const CodeSource::Offer offer = source_->offer(machine_.steps);
  ask_at_ = offer.ask_again_at;
  if (offer.code == nullptr) return;
  if (session_.program.has_handler() && !offer.code->precise) {
    throw std::logic_error("a program with an exception handler needs precise code");
  }
  code_ = *offer.code;
  machine_.text.mark_entries(code_.entries);
  stranded_after_ = session_.outcome.interpreted_steps + CodeSource::stranded_steps;
}

uint64_t Dispatcher::exact_stop() const {
  if (!session_.devices.can_interrupt()) return step_limit_;
  return std::min(step_limit_, session_.devices.next_interrupt());
}

bool Dispatcher::has_room_for_code(uint64_t stop) const {
  return code_.enter != nullptr && machine_.steps + code_.slack < stop;
}

// Tells whether compiled code may go on. A sleep or a typed key can bring an interrupt nearer.
bool Dispatcher::renew_deadline() {
  const uint64_t stop = exact_stop();
  if (supervisor_.ended() || !has_room_for_code(stop)) return false;
  supervisor_.run_until(stop - code_.slack);
  return !supervisor_.ended();
}

void Dispatcher::run_stretch() {
  const uint64_t stop = exact_stop();
  if (!has_room_for_code(stop)) return interpret(stop, false);

  const bool at_entry = machine_.text.slot_at(machine_.pc).kind == Slot::Kind::Entry;
  if (at_entry && !session_.interpreter.branch_pending() && !std::exchange(code_declined_, false)) {
    const uint64_t before = machine_.steps;
    supervisor_.run_until(stop - code_.slack);
    session_.outcome.registers_exact &= code_.precise;
    run_compiled();
    code_declined_ = machine_.steps == before;
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    return;
  }
  const uint64_t interpreted = session_.outcome.interpreted_steps;
  if (interpreted >= stranded_after_) {
    source_->stranded_at(machine_.pc);
    stranded_after_ = interpreted + CodeSource::stranded_steps;
    ask_at_ = machine_.steps;
    return;
  }
  interpret(std::min(stop, machine_.steps + stranded_after_ - interpreted), true);
}

void Dispatcher::interpret(uint64_t stop, bool to_entry) {
  struct Count {
    uint64_t& interpreted;
    const uint64_t& steps;
    const uint64_t before = steps;
    ~Count() { interpreted += steps - before; }
  } const count{session_.outcome.interpreted_steps, machine_.steps};

  if (counts_each_fetch_) count_fetch();
  supervisor_.run_until(counts_each_fetch_ ? 0 : std::min(stop, ask_at_));
  if (!supervisor_.ended()) session_.interpreter.run(to_entry);
}

// As the observer in MarsLaunch.establishObserver counts.
void Dispatcher::count_fetch() {
  if (machine_.pc % 4 != 0 || !machine_.layout().text.contains(machine_.pc)) return;
  if (std::exchange(last_fetch_, machine_.pc) != machine_.pc) ++session_.outcome.fetches;
}

// Nothing between here and `serve` has a destructor to skip.
void Dispatcher::run_compiled() {
  if (setjmp(landing_) != 0) return;
  const abi::Exit exit = code_.enter(&machine_.memory.context(), machine_.steps, machine_.pc);
  machine_.steps = exit.steps;
  machine_.pc = exit.pc;
}

void Dispatcher::raise(Fault fault) {
  auto& cop0 = machine_.registers().cop0;
  const bool bad_address = fault.cause == cause::load || fault.cause == cause::store;
  if (bad_address) cop0[isa::cop0::bad_address] = fault.address;
  if (fault.kind == FaultKind::OddRegister) {
    fault.cause = cop0[isa::cop0::cause] >> 2 & 31;
  } else if (fault.kind != FaultKind::FatalSyscall) {
    machine_.note_exception(fault.cause);
  }

  const bool fatal = fault.kind == FaultKind::BadJump || fault.kind == FaultKind::FatalSyscall;
  if (!fatal && session_.program.has_handler()) return session_.interpreter.enter_handler();
  fault.pc = machine_.pc;
  session_.outcome.fault = std::move(fault);
  supervisor_.end(Ending::Fault);
}

// Runs a service for compiled code, through which no exception can pass. Returns only if that code
// may go on; otherwise the dispatcher does, at the next instruction or with what was thrown.
template <typename Service>
inline void Dispatcher::serve(uint64_t steps, uint32_t pc, Service service) {
  Dispatcher& self = *current;
  self.machine_.steps = steps;
  self.machine_.pc = pc;
  try {
    const bool goes_on = service(self.session_);
    if (goes_on && !self.supervisor_.ended()) [[likely]]
      return;
    self.machine_.pc = pc + 4;
  } catch (...) {
    self.thrown_ = std::current_exception();
  }
  std::longjmp(self.landing_, 1);
}

uint32_t Dispatcher::poll(abi::Context* /*context*/, uint64_t steps) {
  Dispatcher& self = *current;
  self.machine_.steps = steps;
  try {
    if (self.supervisor_.tick_is_due()) self.tick();
  } catch (...) {
    self.thrown_ = std::current_exception();
    return 1;
  }
  return self.renew_deadline() ? 0 : 1;
}

const abi::Services Dispatcher::services = {
    .before_load =
        [](abi::Context*, uint64_t steps, uint32_t pc, uint32_t address, uint32_t size) {
          serve(steps, pc, [=](Session& session) {
            session.machine.check_access(address, size, cause::load);
            session.devices.before_load(address);
            return true;
          });
        },
    .before_store =
        [](abi::Context*, uint64_t steps, uint32_t pc, uint32_t address, uint32_t size,
           uint32_t value) {
          serve(steps, pc, [=](Session& session) {
            session.machine.check_access(address, size, cause::store);
            session.devices.before_store(address, value);
            // If the run ends here, the caller will not get to make the store.
            if (session.supervisor.ended())
              session.machine.store(address, std::min(size, 4U), value);
            return true;
          });
        },
    .overflow = [](abi::Context*, uint64_t steps,
                   uint32_t pc) { serve(steps, pc, [](Session&) -> bool { throw_overflow(); }); },
    .syscall =
        [](abi::Context*, uint64_t steps, uint32_t pc) {
          serve(steps, pc, [](Session& session) {
            session.syscalls.run();
            return !session.devices.can_interrupt() || current->renew_deadline();
          });
        },
    .poll = poll,
    .magnitude = magnitude,
};

}  // namespace

void dispatch(Session& session, CodeSource* source) {
  run_on_big_stack([&](uintptr_t limit) {
    session.machine.memory.context().stack_limit = limit;
    Dispatcher(session, source).run();
  });
}

}  // namespace marsc::runtime
