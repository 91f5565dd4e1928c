// Every key press of the run, scripted or typed, and how many the program has taken. A typed key
// is given a due time like a scripted one, so saving the list is all that recording takes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace marsc::runtime {

struct KeyPress {
  uint64_t due_ms = 0;
  uint32_t code = 0;

  bool operator==(const KeyPress&) const = default;
};

class KeyQueue {
 public:
  KeyQueue() = default;
  KeyQueue(std::vector<KeyPress> presses, bool interrupts)
      : presses_(std::move(presses)), interrupts_(interrupts) {}

  bool interrupts() const { return interrupts_; }

  bool empty() const { return taken_ == presses_.size(); }
  const KeyPress& front() const { return presses_[taken_]; }
  void pop() { ++taken_; }

  // `press` must be due later than any time at which the program has looked for a key.
  void add(KeyPress press) {
    const auto untaken = presses_.begin() + static_cast<std::ptrdiff_t>(taken_);
    presses_.insert(
        std::ranges::upper_bound(untaken, presses_.end(), press.due_ms, {}, &KeyPress::due_ms),
        press);
  }

  const std::vector<KeyPress>& all() const { return presses_; }
  size_t taken() const { return taken_; }
  void rewind(size_t taken) { taken_ = taken; }

 private:
  std::vector<KeyPress> presses_;
  bool interrupts_ = true;
  size_t taken_ = 0;
};

}  // namespace marsc::runtime
