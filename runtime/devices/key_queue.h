// Every key press of the run, scripted or typed, and how many the program has taken. A typed key
// is given a due time like a scripted one, so saving the list is all that recording takes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/record/key_script.h"

namespace marsc::runtime {

class KeyQueue {
 public:
  explicit KeyQueue(const std::optional<KeyScript>& script)
      : presses_(script ? script->presses : std::vector<KeyPress>()),
        interrupts_(!script || script->interrupts) {}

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

 private:
  std::vector<KeyPress> presses_;
  bool interrupts_;
  size_t taken_ = 0;
};

}  // namespace marsc::runtime
