#include "runtime/hosts/process/supervisor.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <utility>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

// A signal can slip in just before a wait begins, so no wait is longer than this.
constexpr Duration longest_wait = 200ms;
constexpr Duration patience_with_reader = 1s;
constexpr Duration a_while = 8ms;
constexpr uint64_t most_steps_in_a_while = 1 << 27;

}  // namespace

Instant time_limit(const RunOptions& options) {
  constexpr double century = 100 * 365 * 86400.0;
  if (!options.timeout || *options.timeout > century) return Instant::max();
  const std::chrono::duration<double> timeout(*options.timeout);
  return options.started + std::chrono::duration_cast<Duration>(timeout);
}

Supervisor::Supervisor(Machine& machine, const RunOptions& options, Outcome& outcome)
    : machine_(machine),
      outcome_(outcome),
      deadline_(machine.memory.context().deadline),
      time_limit_(time_limit(options)),
      output_left_(options.max_output) {
  // A run on streams of its own is part of some larger command, to which the signals belong.
  if (!options.streams.output) signals_.emplace(deadline_);
}

void Supervisor::end(Ending ending) {
  if (!ended_) outcome_.ending = ending;
  ended_ = true;
  pause();
}

void Supervisor::end_by_exit(int32_t value) {
  outcome_.exit_value = value;
  end(Ending::Exit);
}

void Supervisor::end_by_write_failure(std::string_view message) {
  end(Ending::WriteFailed);
  if (outcome_.failure.empty()) outcome_.failure = message;
  if (exit_status(outcome_) == 0 || outcome_.ending == Ending::Exit) {
    outcome_.ending = Ending::WriteFailed;
  }
}

void Supervisor::end_by_signal(int signal) {
  outcome_.signal = signal;
  end(Ending::Signal);
  if (outcome_.ending == Ending::Exit) outcome_.ending = Ending::Signal;
}

void Supervisor::check() {
  if (signals_ && signals_->received() != 0) end_by_signal(signals_->received());
  if (time_limit_ != Instant::max() && now() >= time_limit_) end(Ending::TimeLimit);
}

void Supervisor::tick_within(uint64_t steps) {
  next_tick_ = std::min(next_tick_, machine_.steps + steps);
  if (next_tick_ < deadline_.load(std::memory_order_relaxed)) run_until(next_tick_);
}

void Supervisor::tick_soon() {
  if (const uint64_t steps = machine_.steps - timed_step_; steps >= steps_in_a_while_) {
    const Duration taken = now() - std::exchange(timed_instant_, now());
    const uint64_t next = taken < a_while ? 2 * steps_in_a_while_ : steps / (taken / a_while);
    steps_in_a_while_ = std::clamp(next, tick_steps, most_steps_in_a_while);
    timed_step_ = machine_.steps;
  }
  tick_within(steps_in_a_while_);
}

void Supervisor::begin_tick() {
  next_tick_ = unlimited;
  if (time_limit_ != Instant::max()) tick_soon();
  check();
}

void Supervisor::run_until(uint64_t step) {
  deadline_.store(std::min(step, next_tick_), std::memory_order_relaxed);
  // In this order, so that the store cannot undo a signal handler's.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (signals_ && signals_->received() != 0) check();
}

std::string_view Supervisor::allow_output(std::string_view bytes) {
  if (bytes.size() > output_left_) {
    bytes = bytes.substr(0, output_left_);
    end(Ending::OutputLimit);
  }
  output_left_ -= bytes.size();
  return bytes;
}

bool Supervisor::wait_for(int descriptor, short events, Duration longest) {
  if (!ended_) longest = std::min(longest, time_limit_ - now());
  const timespec timeout = {0, std::clamp(longest, Duration(0), longest_wait).count()};
  pollfd watched = {descriptor, events, 0};
  const bool ready = ppoll(&watched, 1, &timeout, nullptr) > 0;
  check();
  return ready;
}

bool Supervisor::wait_to_read(int descriptor, Duration longest) {
  return wait_for(descriptor, POLLIN, longest);
}

std::ptrdiff_t Supervisor::read(int descriptor, std::span<char> buffer) {
  while (!ended_) {
    if (!wait_to_read(descriptor, longest_wait)) continue;
    const ssize_t size = ::read(descriptor, buffer.data(), buffer.size());
    if (size >= 0 || (errno != EINTR && errno != EAGAIN)) return size;
  }
  throw Abandoned{};
}

bool Supervisor::wait_to_write(int descriptor) {
  const Instant patience_ends = now() + patience_with_reader;
  while (!wait_for(descriptor, POLLOUT, longest_wait)) {
    if (is_cut_short() && now() >= patience_ends) return false;
  }
  return true;
}

int Supervisor::write(int descriptor, std::string_view bytes) {
  // A write can block for good, so under a time limit it is kept to what a pipe takes at once.
  bool wary = time_limit_ != Instant::max() || outcome_.signal != 0;
  while (!bytes.empty()) {
    if (wary && !wait_to_write(descriptor)) return ETIMEDOUT;
    const size_t size = wary ? std::min<size_t>(bytes.size(), PIPE_BUF) : bytes.size();
    const ssize_t written = ::write(descriptor, bytes.data(), size);
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) bytes.remove_prefix(written);
    wary = true;
  }
  return 0;
}

}  // namespace marsc::runtime
