// Where the next item of text or of data goes.
#pragma once

#include <array>
#include <cstdint>

namespace marsc::frontend {

// The user and kernel segments each keep their place while the other is in use.
class LocationCounter {
 public:
  LocationCounter(uint32_t user_base, uint32_t kernel_base) : addresses_{user_base, kernel_base} {}

  void select(bool kernel) { kernel_ = kernel; }
  uint32_t& address() { return addresses_[kernel_ ? 1 : 0]; }

 private:
  std::array<uint32_t, 2> addresses_;
  bool kernel_ = false;
};

}  // namespace marsc::frontend
