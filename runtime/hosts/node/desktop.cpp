// Node has no window and no speaker.
#include "runtime/hosts/host.h"

namespace marsc::runtime {

bool has_desktop() { return false; }

std::unique_ptr<Screen> open_window(const Picture& /*picture*/, const std::string& /*title*/) {
  throw Unavailable("under Node there is no window, but 'marsc build' makes a web page");
}

WindowOpener fork_window(Bitmap& /*bitmap*/, const std::string& /*title*/,
                         const std::function<bool()>& /*has_drawn*/) {
  return [] { return open_window({}, ""); };
}

std::unique_ptr<Speaker> open_speaker() {
  throw Unavailable("Node has no speaker (a page from 'marsc build' has)");
}

}  // namespace marsc::runtime
