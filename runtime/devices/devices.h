// The memory-mapped devices, under the deterministic rules of docs/replay.md. They are the two
// halves of MARS's Keyboard and Display MMIO Simulator.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "runtime/devices/clock.h"
#include "runtime/devices/key_queue.h"
#include "runtime/devices/printer.h"
#include "runtime/devices/world.h"
#include "runtime/machine/machine.h"
#include "runtime/machine/schedule.h"

namespace marsc::runtime {

class Devices {
 public:
  enum Device : uint8_t { Keyboard, CharacterDisplay, Count };
  enum class Wiring : uint8_t {
    Disconnected,
    Connected,
    Dormant,  // its words are pixels too, and it leaves them alone until it has something to give
  };

  struct State {
    std::array<Wiring, Count> wiring = {};
    bool can_interrupt = false;
    KeyQueue keys;
    bool keyboard_enabled = false;  // ever, to interrupt
    uint64_t display_ready_at = unlimited;

    // Connects each device as it would be beside a Bitmap Display with these settings.
    void connect(const isa::Program& program, const isa::Display& display);
  };

  Devices(State& state, Machine& machine, Schedule& schedule, const Clock& clock, Printer& printer,
          World& world);

  // The address need not be a device's. The caller then makes the access.
  void before_load(uint32_t address);
  void before_store(uint32_t address, uint32_t value);

  bool can_interrupt() const { return state_.can_interrupt; }
  // Whether a key is ready, and not yet read.
  bool holds_key() const;

  // After how many steps `take_interrupt` must next be called, as things stand.
  uint64_t next_interrupt() const;
  // Between instructions: gives the cause of the interrupt that is raised now, if any.
  std::optional<uint32_t> take_interrupt();

 private:
  enum Word : uint32_t { KeyControl = 0, KeyData = 4, DisplayControl = 8, DisplayData = 12 };

  struct Row {
    isa::AddressRange offsets;  // from the start of the devices' segment
    Wiring under_display;
    void (Devices::*load)(uint32_t offset);
    void (Devices::*store)(uint32_t offset, uint32_t value);  // may be null
  };
  static const std::array<Row, Count> rows;

  const Row* row_at(uint32_t offset) const;
  void load_keyboard(uint32_t offset);
  void load_display(uint32_t offset);
  void store_display(uint32_t offset, uint32_t value);

  uint32_t read(Word word) const { return words_[word / 4]; }
  void write(Word word, uint32_t value) { words_[word / 4] = value; }
  bool may_interrupt(Word control) const;
  bool awaits_key_interrupt() const;
  bool key_is_due(uint64_t step) const;
  void deliver_key();

  State& state_;
  Machine& machine_;
  Schedule& schedule_;
  const Clock& clock_;
  Printer& printer_;
  World& world_;
  uint32_t base_;
  uint32_t* words_;
};

}  // namespace marsc::runtime
