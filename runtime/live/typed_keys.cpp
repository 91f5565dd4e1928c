#include "runtime/live/typed_keys.h"

#include <algorithm>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_pause = 700ms;  // X11 waits 660 ms before the first repeat
constexpr Duration shortest_hold = 100ms;  // a paste is over sooner
constexpr size_t longest_burst = 64;       // two seconds of repeats; more at once is a paste
// This many in a row are a hold if they come faster than a finger taps, and that many at any pace.
constexpr size_t many_if_quick = 5, many = 8;
constexpr Duration quickest_tap = 110ms;
// A program that leaves a held key waiting for longer is not keeping up with it.
constexpr Duration patience = 100ms;

}  // namespace

bool TypedKeys::Run::outlasts_a_finger() const {
  if (last - first < shortest_hold || length < many_if_quick) return false;
  return length >= many || last - second < quickest_tap * (length - 2);
}

void TypedKeys::add(std::u16string_view keys, Instant time) {
  for (const char16_t key : keys) {
    if (run_.length == 0 || key != run_.key || time - run_.last > longest_pause) {
      run_ = {key, 0, time, time, time};
    }
    if (++run_.length == 2) run_.second = time;
    run_.last = time;
    waiting_.push_back({key, time, run_.is_held});
  }
  const bool only_repeats = run_.length > keys.size() && keys.size() <= longest_burst;
  if (run_.is_held || !only_repeats || !run_.outlasts_a_finger()) return;
  run_.is_held = true;
  for (size_t back = std::min(run_.length, waiting_.size()); back > 0; --back) {
    waiting_[waiting_.size() - back].is_held = true;
  }
}

void TypedKeys::add_repeat(char16_t key, Instant time) {
  if (waiting_.empty() || waiting_.back().key != key) waiting_.push_back({key, time, true});
}

char16_t TypedKeys::take(Instant time) {
  const Waiting taken = waiting_.front();
  const bool is_late = taken.is_held && time - taken.since > patience;
  do {
    waiting_.pop_front();
  } while (is_late && !waiting_.empty() && waiting_.front().is_held &&
           waiting_.front().key == taken.key);
  return taken.key;
}

}  // namespace marsc::runtime
