#include "runtime/hosts/process/supervisor.h"

#include "runtime/record/outcome.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration a_while = 8ms;
// The fast loops of C++ that marsc 0.1 emitted heed no alarm, but never run past a deadline.
constexpr uint64_t longest_unwatched_loop = 1 << 27;

}  // namespace

Instant time_limit(const RunOptions& options) {
  constexpr double century = 100 * 365 * 86400.0;
  if (!options.timeout || *options.timeout > century) return Instant::max();
  const std::chrono::duration<double> timeout(*options.timeout);
  return options.started + std::chrono::duration_cast<Duration>(timeout);
}

Supervisor::Supervisor(Session& session, const RunOptions& options)
    : schedule_(session.schedule()),
      progress_(session.progress()),
      limit_(time_limit(options)),
      alarm_(schedule_) {
  // A run on streams of its own is part of some larger command, to which the signals belong.
  if (!options.streams.output) signals_.emplace(schedule_);
}

void Supervisor::end_by_write_failure(std::string_view message) {
  schedule_.end(Ending::WriteFailed);
  if (progress_.failure.empty()) progress_.failure = message;
  if (exit_status(progress_) == 0 || progress_.ending == Ending::Exit) {
    progress_.ending = Ending::WriteFailed;
  }
}

void Supervisor::end_by_signal(int signal) {
  progress_.signal = signal;
  schedule_.end(Ending::Signal);
  if (progress_.ending == Ending::Exit) progress_.ending = Ending::Signal;
}

void Supervisor::check() {
  if (signals_ && signals_->received() != 0) end_by_signal(signals_->received());
  if (limit_ != Instant::max() && now() >= limit_) schedule_.end(Ending::TimeLimit);
}

void Supervisor::tick() {
  check();
  if (limit_ == Instant::max() || ended()) return;
  alarm_.ring_by(limit_);
  schedule_.tick_within(longest_unwatched_loop);
}

void Supervisor::tick_soon() { alarm_.ring_by(std::min(now() + a_while, limit_)); }

}  // namespace marsc::runtime
