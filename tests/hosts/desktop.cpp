#include "tests/hosts/desktop.h"

#include <csignal>
#include <span>
#include <stdexcept>
#include <utility>

#include "tests/hosts/game.h"
#include "tests/hosts/pseudo_terminal.h"
#include "tests/support/process.h"

// These come last, because they define macros with common names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace marsc::test {

struct Desktop::Server {
  // It finds a free display, and prints its number when it is ready.
  PseudoTerminal process{{"sh", "-c",
                          "exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 800x600x24 "
                          "3>&1 >/dev/null 2>&1"}};
  std::string name;
  Display* display = nullptr;
  std::string focused_title;
  Window window = 0;

  bool is_shown(Window candidate, const std::string& title) const {
    XWindowAttributes attributes;
    XTextProperty text;
    if (XGetWindowAttributes(display, candidate, &attributes) == 0 ||
        attributes.map_state != IsViewable || XGetWMName(display, candidate, &text) == 0) {
      return false;
    }
    const std::string actual(text.value, text.value + text.nitems);
    XFree(text.value);
    return actual.find(title) != std::string::npos;
  }

  Window find(const std::string& title) const {
    Window unused = 0, found = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
    for (const Window child : std::span(children, count)) {
      if (is_shown(child, title)) found = child;
    }
    XFree(children);
    return found;
  }
};

Desktop::Desktop() : server_(std::make_unique<Server>()) {
  if (!server_->process.prints("\n")) throw std::runtime_error("Xvfb did not start");
  server_->name = ":" + std::to_string(std::stoi(server_->process.bytes()));
  server_->display = XOpenDisplay(server_->name.c_str());
  if (server_->display == nullptr) throw std::runtime_error("cannot connect to Xvfb");
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });  // a window may go at any time
}

Desktop::~Desktop() { shut_down(); }

void Desktop::shut_down() {
  if (server_->display == nullptr) return;
  XCloseDisplay(std::exchange(server_->display, nullptr));
  server_->process.signal(SIGTERM);
  server_->process.status();
}

std::vector<std::string> Desktop::environment() const { return {"DISPLAY=" + server_->name}; }

bool Desktop::focus(const std::string& title) {
  Display* display = server_->display;
  server_->focused_title = title;
  return eventually([&] {
    server_->window = server_->find(title);
    if (server_->window == 0) return false;
    XSetInputFocus(display, server_->window, RevertToParent, CurrentTime);
    XSync(display, False);
    return true;
  });
}

bool Desktop::shows(double x, double y, uint32_t colour) {
  return eventually([&] {
    XWindowAttributes size;
    if (XGetWindowAttributes(server_->display, server_->window, &size) == 0) {
      focus(server_->focused_title);  // SDL replaces its first window when it chooses a renderer
      return false;
    }
    XImage* image = XGetImage(server_->display, server_->window, static_cast<int>(x * size.width),
                              static_cast<int>(y * size.height), 1, 1, AllPlanes, ZPixmap);
    if (image == nullptr) return false;
    const uint32_t pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return pixel == colour;
  });
}

void Desktop::resize(int width, int height) {
  XMoveResizeWindow(server_->display, server_->window, 0, 0, width, height);
  XSync(server_->display, False);
}

void Desktop::close() {
  XEvent event = {};
  event.xclient.type = ClientMessage;
  event.xclient.window = server_->window;
  event.xclient.message_type = XInternAtom(server_->display, "WM_PROTOCOLS", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] =
      static_cast<long>(XInternAtom(server_->display, "WM_DELETE_WINDOW", False));
  XSendEvent(server_->display, server_->window, False, NoEventMask, &event);
  XSync(server_->display, False);
}

void Desktop::destroy() {
  XDestroyWindow(server_->display, server_->window);
  XSync(server_->display, False);
}

bool Desktop::loses(const std::string& title) {
  return eventually([&] { return server_->find(title) == 0; });
}

void Desktop::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const Finished run = run_process(arguments, {.environment = environment()});
  if (run.status != 0) throw std::runtime_error("xdotool failed: " + run.err);
}

}  // namespace marsc::test
