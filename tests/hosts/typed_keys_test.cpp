// Keys as each kind of keyboard and connection delivers them, to programs that read at some pace.
#include "runtime/live/typed_keys.h"

#include <doctest/doctest.h>

#include <map>
#include <string>

namespace marsc::runtime {
namespace {

using Arrivals = std::map<int, std::u16string>;  // by millisecond

struct Taken {
  std::string keys;
  int after_the_last = 0;
};

Taken read_every(int interval, const Arrivals& arrivals) {
  TypedKeys typed;
  Taken taken;
  const int last = arrivals.rbegin()->first;
  for (int ms = 0; ms <= last || !typed.empty(); ++ms) {
    const Instant time{std::chrono::milliseconds(ms)};
    if (arrivals.contains(ms)) typed.add(arrivals.at(ms), time);
    if (ms % interval != 0 || typed.empty()) continue;
    taken.keys += static_cast<char>(typed.take(time));
    taken.after_the_last += ms > last ? 1 : 0;
  }
  return taken;
}

// A connection delivers what it has at every multiple of `stall`.
Arrivals hold(int delay, int repeat, int stall, int length) {
  Arrivals arrivals = {{0, u"j"}};
  for (int ms = delay; ms < length; ms += repeat) arrivals[(ms + stall - 1) / stall * stall] += 'j';
  return arrivals;
}

Arrivals type(std::u16string_view text, int gap) {
  Arrivals arrivals;
  for (int ms = 0; const char16_t key : text) arrivals[ms += gap] = key;
  return arrivals;
}

}  // namespace

TEST_CASE("a held key leaves no backlog, whatever its rate and however it is bunched") {
  for (const int delay : {83, 250, 660}) {
    for (const int repeat : {25, 33, 83, 120, 180}) {
      for (const int stall : {1, 70, 400}) {
        for (const int interval : {100, 250, 1000}) {
          INFO(delay, " ", repeat, " ", stall, " ", interval);
          CHECK(read_every(interval, hold(delay, repeat, stall, 3000)).after_the_last <= 2);
        }
      }
    }
  }
  CHECK(read_every(500, hold(83, 83, 1, 400)).after_the_last == 1);
}

TEST_CASE("a program that keeps up gets every repeat") {
  CHECK(read_every(16, hold(33, 33, 100, 3300)).keys == std::string(100, 'j'));
}

TEST_CASE("text arrives whole at a slow reader, typed or pasted") {
  CHECK(read_every(500, type(u"bookkeeper 10000 www...", 60)).keys == "bookkeeper 10000 www...");
  CHECK(read_every(500, type(u"1000000", 150)).keys == "1000000");
  CHECK(read_every(500, {{0, std::u16string(40, 'a')}}).keys == std::string(40, 'a'));
  CHECK(read_every(500, {{0, u"a      "}, {200, u"      b"}}).keys == "a            b");
}

TEST_CASE("a held key does not cost the keys before or after it") {
  Arrivals arrivals = hold(500, 33, 1, 2000);
  arrivals[0] = u"abj";
  arrivals[2000] = u"kk";
  CHECK(read_every(3000, arrivals).keys == "abjkk");
}

}  // namespace marsc::runtime
