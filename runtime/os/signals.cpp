#include "runtime/os/signals.h"

namespace marsc::runtime {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<std::atomic<uint64_t>*> watched_deadline = nullptr;

void on_ending_signal(int signal) {
  received_signal = signal;
  watched_deadline.load()->store(0);
}

auto handler_for(std::atomic<uint64_t>& deadline) {
  received_signal = 0;
  watched_deadline = &deadline;
  return on_ending_signal;
}

}  // namespace

SignalHandlers::SignalHandlers(std::initializer_list<int> signals, void (*handler)(int)) {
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

EndingSignals::EndingSignals(std::atomic<uint64_t>& deadline)
    : ending_({SIGINT, SIGTERM, SIGHUP, SIGQUIT}, handler_for(deadline)),
      ignored_({SIGPIPE, SIGXFSZ}, SIG_IGN) {}

int EndingSignals::received() const { return received_signal.load(std::memory_order_relaxed); }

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
