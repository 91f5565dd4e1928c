#include "runtime/hosts/process/stage/typist.h"

#include <algorithm>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration event_interval = 10ms;
constexpr Duration longest_wait = 100ms;

}  // namespace

void Typist::take_events(Duration longest) {
  for (const Event& event : viewer_.screen()->wait(std::min(longest, longest_wait))) {
    // A held key must not pile up behind a game that reads slowly.
    const bool key_is_waiting = !typed_.empty() || !session_.keys().empty();
    if (event.kind == Event::Kind::Close) {
      session_.schedule().end(Ending::Closed);
    } else if (event.kind == Event::Kind::Key || !key_is_waiting) {
      typed_.push_back(event.key);
    }
  }
  last_events_ = now();
  supervisor_.check();
  if (keys_interrupt_ && !reading_console_) hand_over_keys(0);
}

void Typist::take_events_if_due() {
  if (now() - last_events_ >= event_interval) take_events(0ms);
}

void Typist::keyboard_polled() {
  hand_over_keys(last_poll_ms_);
  if (session_.clock().is_virtual()) last_poll_ms_ = elapsed_ms();
}

// A key falls due just after the program last looked for one, so that it is seen at the next look,
// and a replay sees it no sooner. With interrupts the program is always looking.
void Typist::hand_over_keys(uint64_t last_look_ms) {
  if (typed_.empty()) return;
  if (keys_interrupt_) {
    last_look_ms = elapsed_ms();
    session_.schedule().pause();
  }
  for (const char16_t key : typed_) session_.keys().add({last_look_ms + 1, key & 0xffU});
  typed_.clear();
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
  const char16_t key = typed_.front();
  typed_.pop_front();
  return key;
}

}  // namespace marsc::runtime
