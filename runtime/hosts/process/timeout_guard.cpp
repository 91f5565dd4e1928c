// A thread that waits for the time limit, and exists only if there is one.
#include <cstdlib>
#include <mutex>
#include <thread>

#include "runtime/hosts/process/run.h"
#include "runtime/hosts/process/supervisor.h"

namespace marsc::runtime {

struct TimeoutGuard::Watch {
  std::timed_mutex guarding;  // held for as long as the guard exists
  std::thread thread;
};

TimeoutGuard::TimeoutGuard(const RunOptions& options) {
  if (time_limit(options) == Instant::max()) return;
  watch_ = std::make_unique<Watch>();
  watch_->guarding.lock();
  watch_->thread = std::thread([&guarding = watch_->guarding, options] {
    if (std::unique_lock(guarding, time_limit(options)).owns_lock()) return;
    Outcome outcome;
    outcome.ending = Ending::TimeLimit;
    outcome.timeout = *options.timeout;
    std::_Exit(conclude({}, options, outcome));
  });
}

TimeoutGuard::~TimeoutGuard() {
  if (!watch_) return;
  watch_->guarding.unlock();
  watch_->thread.join();
}

}  // namespace marsc::runtime
