// The keys that a player has typed and the program has yet to take.
//
// MARS keeps only the last key, so a held one stops acting when it is let go, and fast typing is
// lost. Here text waits its turn, and only a key that is held gives way to its own repeats. Neither
// a terminal nor a remote desktop says that a key is held, so that is told from when keys arrive.
#pragma once

#include <cstddef>
#include <deque>
#include <string_view>

#include "runtime/os/time.h"

namespace marsc::runtime {

class TypedKeys {
 public:
  // Keys that arrived together: one press, a paste, or what a network held up.
  void add(std::u16string_view keys, Instant time);
  // One that is known to be the repeat of a held key.
  void add_repeat(char16_t key, Instant time);

  bool empty() const { return waiting_.empty(); }
  char16_t take(Instant time);

 private:
  struct Waiting {
    char16_t key;
    Instant since;
    bool is_held;
  };
  // The latest key, as often as it has come in a row.
  struct Run {
    char16_t key = 0;
    size_t length = 0;
    Instant first, second, last;
    bool is_held = false;

    bool outlasts_a_finger() const;
  };

  std::deque<Waiting> waiting_;
  Run run_;
};

}  // namespace marsc::runtime
