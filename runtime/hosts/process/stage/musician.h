// Sounds the program's notes, on a speaker that is opened for the first.
#pragma once

#include <memory>

#include "runtime/hosts/host.h"
#include "runtime/hosts/process/output.h"

namespace marsc::runtime {

class Musician {
 public:
  Musician(const RunOptions& options, bool keeps_time, const Supervisor& supervisor,
           Descriptors& descriptors, Output& output)
      : as_mars_(options.as_mars),
        is_silent_(options.mute || !keeps_time),
        supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output) {}

  void play(const Note& note);
  // With no device, MARS's ToneGenerator gives up on a note at once. A game keeps its timing.
  bool notes_take_time() const { return !(as_mars_ && is_silent_); }
  // After an exit, the last notes get a while to end; but MarsLaunch cuts them off.
  void finish(Ending ending);

 private:
  bool as_mars_;
  bool is_silent_;
  const Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  std::unique_ptr<Speaker> speaker_;
};

}  // namespace marsc::runtime
