#include "runtime/devices/devices.h"

#include <algorithm>

#include "isa/registers.h"

namespace marsc::runtime {
namespace {

// Bits of a control word.
constexpr uint32_t ready = 1, interrupt_enable = 2;

// KeyboardAndDisplaySimulator's default: the display interrupts the fifth instruction after a
// store.
constexpr uint64_t display_delay = 4;

}  // namespace

Devices::Devices(Wiring wiring, Machine& machine, Supervisor& supervisor, const Clock& clock,
                 KeyQueue& keys, Output& output, Stage& stage)
    : wiring_(wiring),
      machine_(machine),
      supervisor_(supervisor),
      clock_(clock),
      keys_(keys),
      output_(output),
      stage_(stage),
      base_(machine.layout().devices.first) {}

bool Devices::key_is_due(uint64_t step) const {
  return !keys_.empty() && keys_.front().due_ms <= clock_.elapsed_ms(step);
}

void Devices::deliver_key() {
  write(KeyControl, read(KeyControl) | ready);
  write(KeyData, keys_.front().code);
  keys_.pop();
}

void Devices::before_load(uint32_t address) {
  if (wiring_ == Wiring::Disconnected) return;
  const uint32_t offset = address - base_;
  if (offset < DisplayControl) {
    stage_.keyboard_polled();
    if ((read(KeyControl) & ready) == 0 && key_is_due(machine_.steps)) deliver_key();
    if (offset == KeyData) write(KeyControl, read(KeyControl) & interrupt_enable);
  } else if (offset == DisplayControl) {
    write(DisplayControl, read(DisplayControl) | ready);
  }
  if (offset <= DisplayData && can_interrupt()) supervisor_.pause();
}

void Devices::before_store(uint32_t address, uint32_t value) {
  if (wiring_ == Wiring::Disconnected) return;
  const uint32_t offset = address - base_;
  if (offset == DisplayData) {
    const char character = static_cast<char>(value);
    output_.print_latin1({&character, 1});
    if (can_interrupt()) {
      display_ready_at_ = std::min(display_ready_at_, machine_.steps + display_delay);
    }
  }
  if (offset <= DisplayData && can_interrupt()) supervisor_.pause();
}

// MARS takes any bit but `ready` to enable a device, and ignores the mask bits of Status.
bool Devices::may_interrupt(Word control) const {
  const uint32_t status = machine_.registers().cop0[isa::cop0::status];
  return (read(control) & ~ready) != 0 &&
         (status & (interrupts_enabled | exception_level)) == interrupts_enabled;
}

bool Devices::awaits_key_interrupt() const {
  return can_interrupt() && keys_.interrupts() && may_interrupt(KeyControl);
}

uint64_t Devices::next_interrupt() const {
  if (!awaits_key_interrupt() || keys_.empty()) return display_ready_at_;
  return std::min(display_ready_at_, clock_.step_at(keys_.front().due_ms, machine_.steps + 1) - 1);
}

std::optional<uint32_t> Devices::take_interrupt() {
  if (!keyboard_enabled_ && may_interrupt(KeyControl)) {
    keyboard_enabled_ = true;
    if (keys_.interrupts()) {
      stage_.key_interrupts_enabled();
    } else if (!keys_.empty()) {
      output_.note(
          "the program has enabled keyboard interrupts; for scripted keys to raise them, add the "
          "line `interrupts` to the key script");
    }
  }
  if (machine_.steps >= display_ready_at_) {
    display_ready_at_ = unlimited;
    if (may_interrupt(DisplayControl)) {
      write(DisplayControl, read(DisplayControl) | ready);
      return cause::display;
    }
  }
  if (awaits_key_interrupt() && key_is_due(machine_.steps + 1)) {
    deliver_key();
    return cause::keyboard;
  }
  return std::nullopt;
}

}  // namespace marsc::runtime
