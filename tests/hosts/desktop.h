// An X server of the test's own, with no window manager, and what a user can do at it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace marsc::test {

class Desktop {
 public:
  Desktop();
  ~Desktop();

  std::vector<std::string> environment() const;

  // Waits for a window with this in its title, and gives it the keyboard. The rest act on it.
  bool focus(const std::string& title);
  // Waits for the colour at a point, given as fractions of the window's width and height.
  bool shows(double x, double y, uint32_t colour);
  void resize(int width, int height);
  void close();
  void destroy();
  // Waits until no window has this in its title.
  bool loses(const std::string& title);
  // Ends the server. Nothing else may be done afterwards.
  void shut_down();

  // Real key events, as in {"key", "shift+a"} or {"keydown", "j"}.
  void xdotool(std::vector<std::string> arguments) const;

 private:
  struct Server;
  std::unique_ptr<Server> server_;
};

}  // namespace marsc::test
