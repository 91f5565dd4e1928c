// States of a run to go back to. Each shares with the one before it the pages that have not
// changed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/engine/state.h"

namespace marsc::inspect {

struct Snapshot {
  using Page = std::array<uint8_t, runtime::page_size>;
  struct HeldPage {
    size_t number;
    std::shared_ptr<const Page> bytes;
  };

  uint64_t step;
  // Running up to it would not give this state, as at the start or after the user's change.
  bool is_given;
  runtime::Ledger ledger;
  abi::Registers registers;
  uint32_t pc;
  uint32_t last_jump;
  std::vector<HeldPage> pages = {};          // in order, without those of zeros
  std::unique_ptr<runtime::Text> text = {};  // of a self-modifying program
};

class Snapshots {
 public:
  // Beyond the budget of bytes, the snapshots are spaced further apart.
  Snapshots(runtime::State& state, size_t budget);

  // In place of any at the same step.
  void take(bool is_given);
  void restore(const Snapshot& snapshot);
  void drop_after(uint64_t step);

  std::span<const Snapshot> all() const { return all_; }  // by step
  const Snapshot& at_or_before(uint64_t step) const { return all_[count_up_to(step) - 1]; }
  const Snapshot* after(uint64_t step) const;
  size_t bytes() const { return bytes_; }

 private:
  size_t count_up_to(uint64_t step) const;
  void drop(size_t index);
  bool drop_least_useful();

  runtime::State& state_;
  size_t budget_;
  std::vector<std::span<uint8_t>> pages_;  // of the machine
  std::vector<Snapshot> all_;
  size_t bytes_ = 0;
};

}  // namespace marsc::inspect
