// Does the Timekeeper's waiting on the guest's own thread, and takes the screen's events meanwhile.
#pragma once

#include "runtime/hosts/process/stage/typist.h"
#include "runtime/hosts/process/stage/viewer.h"
#include "runtime/live/timekeeper.h"

namespace marsc::runtime {

class Waiter final : public Timekeeper::Host {
 public:
  Waiter(Supervisor& supervisor, Descriptors& descriptors, Output& output, const Viewer& viewer,
         Typist& typist)
      : supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output),
        viewer_(viewer),
        typist_(typist) {}

  void wait_until(Instant due) override;
  void attend() override;

 private:
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  const Viewer& viewer_;
  Typist& typist_;
};

}  // namespace marsc::runtime
