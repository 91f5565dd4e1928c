// Runs a command as the foreground job of a real pseudo-terminal, and keeps the screen that a
// terminal would show.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace marsc::test {

class PseudoTerminal {
 public:
  // `environment` holds NAME=VALUE settings; without one, no desktop is visible.
  explicit PseudoTerminal(std::vector<std::string> command,
                          const std::vector<std::string>& environment = {});
  ~PseudoTerminal();
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;

  void type(std::string_view keys) const;
  void resize(int columns, int rows) const;
  void signal(int number) const;
  pid_t foreground_job() const;

  // These wait.
  bool shows_pixel(int x, int y, uint32_t colour);
  bool shows_text(std::string_view text);
  bool prints(std::string_view bytes);
  int status();  // 128 + n if signal n ended it

  bool is_running();
  bool is_raw() const;
  // Cooked, on the ordinary screen, and with a cursor.
  bool is_restored();
  const std::string& bytes();
  std::vector<std::string> rows();

 private:
  struct Cell {
    char glyph = ' ';
    uint32_t upper = 0;
    uint32_t lower = 0;
  };
  void update();
  void obey(const std::string& parameters, char command);

  int master_ = -1;
  int slave_ = -1;
  pid_t child_ = 0;
  int status_ = -1;
  std::string bytes_;
  size_t parsed_ = 0;
  std::map<std::pair<int, int>, Cell> cells_;  // by row and column
  int row_ = 0;
  int column_ = 0;
  uint32_t ink_ = 0;
  uint32_t paper_ = 0;
  bool alternate_ = false;
  bool cursor_ = true;
};

}  // namespace marsc::test
