// The program's random streams, by their ids.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "support/java_random.h"

namespace marsc::runtime {

// A program that passes a counter for the id makes millions of streams a second. They are kept in
// short sorted runs, since one table would stall for seconds as it grew or was freed.
class RandomStreams {
 public:
  // A new stream is seeded with what `seed` gives.
  template <typename Seed>
  java::Random& find_or_add(uint32_t id, Seed seed) {
    std::vector<Stream>& run = runs_[static_cast<uint16_t>(id)];
    auto place = std::ranges::lower_bound(run, id, {}, &Stream::id);
    if (place == run.end() || place->id != id) {
      place = run.insert(place, {id, java::Random(seed())});
      ++count_;
    }
    return place->random;
  }

  size_t bytes() const { return count_ * sizeof(Stream); }

 private:
  struct Stream {
    uint32_t id;
    java::Random random;
  };
  std::unordered_map<uint16_t, std::vector<Stream>> runs_;
  size_t count_ = 0;
};

}  // namespace marsc::runtime
