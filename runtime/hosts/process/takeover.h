// What `marsc debug` puts into a run, which it stops, takes back and resumes as it likes.
#pragma once

#include <functional>
#include <memory>

#include "runtime/hosts/host.h"

namespace marsc::runtime {

class ProcessWorld;

struct Takeover {
  World& world;  // the session's, which passes on to the process what that should hear
  std::function<void(ProcessWorld&)> drive;
  // The terminal is shared with a prompt. Throws Unavailable.
  std::function<std::shared_ptr<Screen>(bool shows_picture)> open_terminal;
};

}  // namespace marsc::runtime
