// Waiting, reading and writing that last no longer than the run does.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "runtime/hosts/process/supervisor.h"
#include "runtime/os/waiting.h"

namespace marsc::runtime {

class Descriptors {
 public:
  explicit Descriptors(Supervisor& supervisor) : supervisor_(supervisor) {}

  // May return early.
  void wait(Duration longest) { wait_to_read(-1, longest); }
  bool wait_to_read(int descriptor, Duration longest);
  // Reads what there is. Negative after an error; throws NoAnswerYet if the run ends first.
  std::ptrdiff_t read(int descriptor, std::span<char> buffer);
  // Gives 0, or the errno of the failure. Gives up on a stuck reader soon after the run has ended.
  int write(int descriptor, std::string_view bytes);

 private:
  bool wait_for(int descriptor, Direction direction, Duration longest);
  bool wait_to_write(int descriptor);

  Supervisor& supervisor_;
  Instant patience_ends_ = Instant::max();
};

}  // namespace marsc::runtime
