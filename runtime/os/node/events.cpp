// Signals, the alarm and waiting under Node. Nothing can interrupt WebAssembly, so it looks often.
#include <cstdio>

#include "runtime/os/alarm.h"
#include "runtime/os/node/host.h"
#include "runtime/os/signals.h"
#include "runtime/os/waiting.h"

namespace marsc::runtime {

struct Alarm::Timer {};

Alarm::Alarm(Schedule& schedule) : schedule_(schedule) {}
Alarm::~Alarm() = default;

void Alarm::ring_by(Instant /*time*/) { schedule_.tick_shortly(); }

struct EndingSignals::Handlers {
  Schedule& schedule;
};

EndingSignals::EndingSignals(Schedule& schedule) : handlers_(std::make_unique<Handlers>(schedule)) {
  node::call("listen", true);
}

EndingSignals::~EndingSignals() { node::call("listen", false); }

int EndingSignals::received() const {
  handlers_->schedule.tick_shortly();
  return node::call<int>("signal");
}

void EndingSignals::forget() { node::call("forgetSignal"); }

void raise_unhandled(int signal) {
  std::fflush(nullptr);
  node::call("raise", signal);
}

bool is_ready(int descriptor, Direction direction, Duration longest) {
  return direction == Direction::Read
             ? node::call<bool>("waitToRead", descriptor, node::milliseconds(longest))
             : node::call<bool>("waitToWrite", descriptor, node::milliseconds(longest));
}

}  // namespace marsc::runtime
