// Node's main thread holds the terminal, and gives it back if the process ends or is suspended.
#include "runtime/hosts/terminal/terminal.h"

#include <unistd.h>

#include <array>

#include "runtime/hosts/host.h"
#include "runtime/os/node/host.h"
#include "runtime/os/waiting.h"

namespace marsc::runtime {
namespace {

class NodeTerminal final : public Terminal {
 public:
  explicit NodeTerminal(Use use) {
    const bool fills_screen = use == Use::FullScreen;
    if (isatty(STDIN_FILENO) == 0 || (fills_screen && isatty(output_) == 0)) {
      throw Unavailable("there is no terminal to show the display in");
    }
    node::call("holdTerminal", output_, std::string(fills_screen ? enter_full_screen : ""),
               std::string(fills_screen ? leave_full_screen : ""));
  }
  ~NodeTerminal() override { release(); }

  Size size() const override { return {node::call<int>("columns"), node::call<int>("rows")}; }
  bool was_disturbed() override { return node::call<bool>("wasDisturbed"); }

  std::optional<std::string> read(Duration longest) override {
    if (!is_ready(STDIN_FILENO, Direction::Read, longest)) return "";
    std::array<char, 4096> bytes;
    const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    return size > 0 ? std::optional(std::string(bytes.data(), size)) : std::nullopt;
  }

  void draw(std::string_view text) override { write(text); }
  void release() override { node::call("releaseTerminal"); }
  void write(std::string_view text) override {
    if (!text.empty()) node::call("writeTerminal", output_, node::view_of(text));
  }

 private:
  int output_ = isatty(STDOUT_FILENO) != 0 ? STDOUT_FILENO : STDERR_FILENO;
};

}  // namespace

std::unique_ptr<Terminal> hold_terminal(Terminal::Use use) {
  return std::make_unique<NodeTerminal>(use);
}

bool is_in_front(int /*terminal*/) { return true; }

}  // namespace marsc::runtime
