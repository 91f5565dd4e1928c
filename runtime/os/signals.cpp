#include "runtime/os/signals.h"

namespace marsc::runtime {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<Schedule*> watched_schedule = nullptr;

void on_ending_signal(int signal) {
  received_signal = signal;
  watched_schedule.load()->interrupt();
}

// All that kill by default, but for those of a crash or a failed write. The real-time ones are left
// out too: nothing sends them, and catching them would add a twentieth to a short run.
std::vector<int> ending_signals() {
  return {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGALRM, SIGVTALRM, SIGPROF,
          SIGXCPU, SIGUSR1, SIGUSR2, SIGIO,   SIGPWR,  SIGSTKFLT};
}

auto handler_for(Schedule& schedule) {
  received_signal = 0;
  watched_schedule = &schedule;
  return on_ending_signal;
}

}  // namespace

SignalHandlers::SignalHandlers(const std::vector<int>& signals, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  for (const int signal : signals) {
    struct sigaction previous = {};
    sigaction(signal, &action, &previous);
    if (previous.sa_handler == SIG_IGN) sigaction(signal, &previous, nullptr);
    previous_.emplace_back(signal, previous);
  }
}

SignalHandlers::~SignalHandlers() {
  for (const auto& [signal, action] : previous_) sigaction(signal, &action, nullptr);
}

struct EndingSignals::Handlers {
  SignalHandlers ending;
  SignalHandlers ignored;
};

EndingSignals::EndingSignals(Schedule& schedule)
    : handlers_(
          new Handlers{{ending_signals(), handler_for(schedule)}, {{SIGPIPE, SIGXFSZ}, SIG_IGN}}) {}

EndingSignals::~EndingSignals() = default;

int EndingSignals::received() const { return received_signal.load(std::memory_order_relaxed); }

void EndingSignals::forget() { received_signal = 0; }

void raise_unhandled(int signal) {
  struct sigaction unhandled = {};
  struct sigaction previous = {};
  unhandled.sa_handler = SIG_DFL;
  sigaction(signal, &unhandled, &previous);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  sigaction(signal, &previous, nullptr);
}

}  // namespace marsc::runtime
