// The time as the guest sees it.
#pragma once

#include <chrono>
#include <cstdint>

namespace marsc::runtime {

// MARS's pace with its Bitmap Display connected, and by definition that of the virtual clock.
inline constexpr uint64_t steps_per_ms = 1000;

class Clock {
 public:
  explicit Clock(bool is_virtual) : virtual_(is_virtual) {}

  bool is_virtual() const { return virtual_; }

  // Since the run began.
  uint64_t elapsed_ms(uint64_t steps) const {
    if (virtual_) return slept_ms_ + steps / steps_per_ms;
    return milliseconds(std::chrono::steady_clock::now() - start_);
  }

  // What syscall 30 gives.
  uint64_t reading(uint64_t steps) const {
    if (virtual_) return elapsed_ms(steps);
    return milliseconds(std::chrono::system_clock::now().time_since_epoch());
  }

  // The first step to see this time if the program does not sleep. For the real clock, a guess.
  uint64_t step_at(uint64_t ms, uint64_t steps) const {
    const uint64_t elapsed = elapsed_ms(steps);
    return ms <= elapsed ? steps : (steps / steps_per_ms + ms - elapsed) * steps_per_ms;
  }

  void add_sleep(uint64_t ms) { slept_ms_ += ms; }

 private:
  static uint64_t milliseconds(std::chrono::nanoseconds time) {
    return std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
  }

  bool virtual_;
  uint64_t slept_ms_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace marsc::runtime
