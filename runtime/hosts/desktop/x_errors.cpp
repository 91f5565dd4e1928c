#include "runtime/hosts/desktop/x_errors.h"

#include <X11/Xlib.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace marsc::runtime {
namespace {

struct Xlib : Library {
  Xlib() : Library("libX11.so.6", "Xlib (libx11-6)") {}

  MARSC_IMPORT(XSetErrorHandler);
  MARSC_IMPORT(XSetIOErrorHandler);
};

pid_t owner = 0;

void exit_at_once(int status, void* /*unused*/) {
  std::fflush(nullptr);
  _exit(status);
}

[[noreturn]] int give_up() {
  if (getpid() != owner) _exit(1);  // SDL shows a dialog from a forked process
  // The exit handlers of OpenGL's libraries would use the connection. This one runs before them.
  on_exit(exit_at_once, nullptr);
  throw DesktopLost();
}

}  // namespace

void throw_on_x_errors() {
  owner = getpid();
  const Xlib xlib;
  xlib.XSetIOErrorHandler([](Display*) { return give_up(); });
  // Such as drawing in a window that another program has destroyed.
  xlib.XSetErrorHandler([](Display*, XErrorEvent*) { return give_up(); });
}

}  // namespace marsc::runtime
