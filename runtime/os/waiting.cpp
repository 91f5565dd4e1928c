#include "runtime/os/waiting.h"

#include <poll.h>

namespace marsc::runtime {

bool is_ready(int descriptor, Direction direction, Duration longest) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(longest);
  const timespec timeout = {seconds.count(), (longest - seconds).count()};
  const short events = direction == Direction::Read ? POLLIN : POLLOUT;
  pollfd watched = {descriptor, events, 0};
  return ppoll(&watched, 1, &timeout, nullptr) > 0;
}

}  // namespace marsc::runtime
