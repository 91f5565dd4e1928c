// Xlib exits the process when its server goes away, which would lose the run's output files.
#pragma once

#include "runtime/os/library.h"

namespace marsc::runtime {

struct DesktopLost : Unavailable {
  DesktopLost() : Unavailable("the desktop has gone") {}
};

// Makes Xlib throw DesktopLost instead, through whatever called it. Xlib's handlers may not return,
// and nothing that uses Xlib may be called afterwards.
void throw_on_x_errors();

}  // namespace marsc::runtime
