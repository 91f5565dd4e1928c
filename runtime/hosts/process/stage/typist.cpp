#include "runtime/hosts/process/stage/typist.h"

#include <algorithm>
#include <utility>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration event_interval = 10ms;
constexpr Duration longest_wait = 100ms;

}  // namespace

void Typist::take_events(Duration longest) {
  const std::vector<Event> events = viewer_.screen()->wait(std::min(longest, longest_wait));
  last_events_ = now();
  std::u16string pressed;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::Key) {
      pressed += event.key;
    } else if (event.kind == Event::Kind::RepeatedKey) {
      typed_.add(std::exchange(pressed, {}), last_events_);
      typed_.add_repeat(event.key, last_events_);
    } else {
      if (event.kind == Event::Kind::Lost) output_.note("the desktop has gone, which ends the run");
      session_.schedule().end(Ending::Closed);
    }
  }
  typed_.add(pressed, last_events_);
  supervisor_.check();
  if (keys_interrupt_ && !reading_console_) hand_over_key(0);
}

void Typist::take_events_if_due() {
  if (now() - last_events_ >= event_interval) take_events(0ms);
}

void Typist::keyboard_polled() {
  hand_over_key(last_poll_ms_);
  if (session_.clock().is_virtual()) last_poll_ms_ = elapsed_ms();
}

// A key falls due just after the program last looked for one, so that it is seen at the next look,
// and a replay sees it no sooner. With interrupts the program is always looking. Once handed over,
// a key cannot be taken back, so the rest wait here until the keyboard has room.
void Typist::hand_over_key(uint64_t last_look_ms) {
  if (typed_.empty() || (!keys_interrupt_ && session_.keyboard_holds_key())) return;
  KeyQueue& keys = session_.keys();
  if (!keys.empty() && keys.front().due_ms <= elapsed_ms() + 1) return;
  if (keys_interrupt_) {
    last_look_ms = elapsed_ms();
    session_.schedule().pause();
  }
  keys.add({last_look_ms + 1, typed_.take(now()) & 0xffU});
}

std::optional<char16_t> Typist::wait_for_input(int stream, bool keys_wanted) {
  const Screen* screen = viewer_.screen();
  reading_console_ = true;
  while (screen != nullptr && !(keys_wanted && !typed_.empty()) && !supervisor_.ended()) {
    const bool taken = screen->has_taken(stream);
    if (!taken && descriptors_.wait_to_read(stream, event_interval)) break;
    take_events(taken ? longest_wait : 0ms);
  }
  reading_console_ = false;
  if (supervisor_.ended()) throw NoAnswerYet{};
  if (!keys_wanted || typed_.empty()) return std::nullopt;
  return typed_.take(now());
}

}  // namespace marsc::runtime
