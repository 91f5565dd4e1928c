// Sounds the program's notes, on a speaker that is opened for the first.
#pragma once

#include <memory>

#include "runtime/hosts/host.h"
#include "runtime/hosts/process/output.h"

namespace marsc::runtime {

class Musician {
 public:
  Musician(bool is_silent, const Supervisor& supervisor, Descriptors& descriptors, Output& output)
      : is_silent_(is_silent),
        supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output) {}

  void play(const Note& note);
  // After an exit, the last notes get a while to end.
  void finish(Ending ending);

 private:
  bool is_silent_;
  const Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  std::unique_ptr<Speaker> speaker_;
};

}  // namespace marsc::runtime
