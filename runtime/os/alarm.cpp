#include "runtime/os/alarm.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>
#include <system_error>

namespace marsc::runtime {
namespace {

// Nothing else sends this one, it is harmless unhandled, and debuggers pass it on in silence.
constexpr int alarm_signal = SIGURG;

void on_alarm(int /*signal*/, siginfo_t* info, void* /*context*/) {
  if (info->si_code == SI_TIMER) static_cast<Schedule*>(info->si_value.sival_ptr)->interrupt();
}

// The signal goes to this very thread, so none can be on its way once the timer is deleted.
timer_t create_timer(Schedule& schedule) {
  struct sigaction action = {};
  action.sa_sigaction = on_alarm;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(alarm_signal, &action, nullptr);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, alarm_signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);

  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = alarm_signal;
  event.sigev_value.sival_ptr = &schedule;
  event._sigev_un._tid = gettid();
  timer_t timer = nullptr;
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot set a timer (see `ulimit -i`)");
  }
  return timer;
}

}  // namespace

struct Alarm::Timer {
  explicit Timer(Schedule& schedule) : id(create_timer(schedule)) {}
  ~Timer() { timer_delete(id); }

  timer_t id;
  Instant set_for;
};

Alarm::Alarm(Schedule& schedule) : schedule_(schedule) {}
Alarm::~Alarm() = default;

void Alarm::ring_by(Instant time) {
  if (!timer_) timer_ = std::make_unique<Timer>(schedule_);
  if (timer_->set_for <= time && timer_->set_for > now()) return;
  timer_->set_for = time;
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time.time_since_epoch());
  const itimerspec setting = {
      .it_interval = {},
      .it_value = {seconds.count(), (time.time_since_epoch() - seconds).count()}};
  timer_settime(timer_->id, TIMER_ABSTIME, &setting, nullptr);
}

}  // namespace marsc::runtime
