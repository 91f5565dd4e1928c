#include "runtime/hosts/terminal/terminal.h"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "runtime/hosts/host.h"
#include "runtime/os/waiting.h"

namespace marsc::runtime {

bool has_cursor(int stream) {
  const char* kind = std::getenv("TERM");
  return (kind == nullptr || std::string_view(kind) != "dumb") && isatty(stream) != 0;
}

bool person_at_terminal() {
  return isatty(STDIN_FILENO) != 0 && (has_cursor(STDOUT_FILENO) || has_cursor(STDERR_FILENO)) &&
         is_in_front(STDIN_FILENO);
}

bool terminal_has_line() {
  std::array<char, 4096> line;
  return is_ready(STDIN_FILENO, Direction::Read, {}) &&
         read(STDIN_FILENO, line.data(), line.size()) >= 0;
}

std::shared_ptr<void> unbuffer_terminal() { return hold_terminal(Terminal::Use::KeysOnly); }

}  // namespace marsc::runtime
