#include "runtime/hosts/process/stage/waiter.h"

namespace marsc::runtime {

void Waiter::wait_until(Instant due) {
  if (due > now()) output_.flush();
  while (!supervisor_.ended()) {
    const Duration left = due - now();
    if (left <= Duration::zero()) break;
    viewer_.is_open() ? typist_.take_events(left) : descriptors_.wait(left);
  }
}

void Waiter::attend() {
  if (viewer_.is_open()) typist_.take_events_if_due();
  supervisor_.tick_soon();
}

}  // namespace marsc::runtime
