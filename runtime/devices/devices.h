// MARS's Keyboard and Display MMIO Simulator, under the deterministic rules of docs/replay.md.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/devices/clock.h"
#include "runtime/devices/key_queue.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/stage.h"
#include "runtime/machine/machine.h"

namespace marsc::runtime {

class Devices {
 public:
  enum class Wiring : uint8_t { Disconnected, Polled, Interrupting };

  Devices(Wiring wiring, Machine& machine, Supervisor& supervisor, const Clock& clock,
          KeyQueue& keys, Output& output, Stage& stage);

  // The address need not be a device's. The caller then makes the access.
  void before_load(uint32_t address);
  void before_store(uint32_t address, uint32_t value);

  bool can_interrupt() const { return wiring_ == Wiring::Interrupting; }

  // After how many steps `take_interrupt` must next be called, as things stand.
  uint64_t next_interrupt() const;
  // Between instructions: gives the cause of the interrupt that is raised now, if any.
  std::optional<uint32_t> take_interrupt();

 private:
  enum Word : uint32_t { KeyControl = 0, KeyData = 4, DisplayControl = 8, DisplayData = 12 };

  uint32_t read(Word word) const { return machine_.memory.read<uint32_t>(base_ + word); }
  void write(Word word, uint32_t value) { machine_.memory.write(base_ + word, value); }
  bool may_interrupt(Word control) const;
  bool awaits_key_interrupt() const;
  bool key_is_due(uint64_t step) const;
  void deliver_key();

  Wiring wiring_;
  Machine& machine_;
  Supervisor& supervisor_;
  const Clock& clock_;
  KeyQueue& keys_;
  Output& output_;
  Stage& stage_;
  uint32_t base_;
  bool keyboard_enabled_ = false;  // ever, to interrupt
  uint64_t display_ready_at_ = unlimited;
};

}  // namespace marsc::runtime
