#include "tests/hosts/pseudo_terminal.h"

#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <stdexcept>

#include "tests/hosts/game.h"

namespace marsc::test {

PseudoTerminal::PseudoTerminal(std::vector<std::string> command,
                               const std::vector<std::string>& environment) {
  command.insert(command.begin(), environment.begin(), environment.end());
  command.insert(command.begin(), {"env", "--default-signal", "-uDISPLAY", "-uWAYLAND_DISPLAY",
                                   "-uNO_COLOR", "-uSTY", "TERM=xterm", "COLORTERM=truecolor"});
  std::vector<char*> argv(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();

  if (openpty(&master_, &slave_, nullptr, nullptr, nullptr) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  resize(80, 24);
  fcntl(master_, F_SETFL, O_NONBLOCK);
  child_ = fork();
  if (child_ < 0) throw std::runtime_error("cannot fork");
  if (child_ == 0) {
    close(master_);
    login_tty(slave_);
    execvp(argv[0], argv.data());
    _exit(127);
  }
}

PseudoTerminal::~PseudoTerminal() {
  if (is_running()) {
    signal(SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(master_);
  close(slave_);
}

void PseudoTerminal::type(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) < 0) throw std::runtime_error("cannot type");
}

void PseudoTerminal::resize(int columns, int rows) const {
  const winsize size = {static_cast<uint16_t>(rows), static_cast<uint16_t>(columns), 0, 0};
  ioctl(master_, TIOCSWINSZ, &size);
}

void PseudoTerminal::signal(int number) const { kill(child_, number); }

pid_t PseudoTerminal::foreground_job() const { return tcgetpgrp(master_); }

void PseudoTerminal::obey(const std::string& parameters, char command) {
  std::vector<int> n;
  std::istringstream numbers(parameters);
  for (int number = 0; numbers >> number; numbers.ignore()) n.push_back(number);
  if (parameters == "?1049") alternate_ = command == 'h';
  if (parameters == "?25") cursor_ = command == 'h';
  if (parameters == "?1049" || command == 'J') cells_.clear();
  if (command == 'H' && n.empty()) row_ = column_ = 0;
  if (command == 'H' && n.size() == 2) row_ = n[0] - 1, column_ = n[1] - 1;
  if (command != 'm' || n.empty()) return;
  const uint32_t colour = n.size() == 5 ? n[2] << 16 | n[3] << 8 | n[4] : 0;
  if (n[0] / 10 == 3 || n[0] == 0) ink_ = colour;
  if (n[0] / 10 == 4 || n[0] == 0) paper_ = colour;
}

void PseudoTerminal::update() {
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(master_, chunk.data(), chunk.size())) > 0;) {
    bytes_.append(chunk.data(), size);
  }
  for (; parsed_ < bytes_.size(); ++parsed_) {
    const char byte = bytes_[parsed_];
    if (byte == '\x1b') {
      const size_t end = bytes_.find_first_not_of("[?0123456789;", parsed_ + 1);
      if (end == std::string::npos) return;
      obey(bytes_.substr(parsed_ + 2, end - parsed_ - 2), bytes_[end]);
      parsed_ = end;
    } else if (byte == '\n') {
      ++row_;
    } else if (byte == '\r') {
      column_ = 0;
    } else if ((byte & 0xc0) != 0x80) {
      const bool is_half_block = byte == '\xe2';
      cells_[{row_, column_++}] = {byte, is_half_block ? ink_ : paper_, paper_};
    }
  }
}

bool PseudoTerminal::shows_pixel(int x, int y, uint32_t colour) {
  return eventually([&] {
    update();
    const auto cell = cells_.find({y / 2, x});
    return cell != cells_.end() && (y % 2 == 0 ? cell->second.upper : cell->second.lower) == colour;
  });
}

std::vector<std::string> PseudoTerminal::rows() {
  update();
  std::vector<std::string> rows;
  for (const auto& [place, cell] : cells_) {
    rows.resize(place.first + 1);
    rows.back().resize(place.second, ' ');
    rows.back() += cell.glyph;
  }
  return rows;
}

bool PseudoTerminal::shows_text(std::string_view text) {
  return eventually([&] {
    return std::ranges::any_of(
        rows(), [&](const std::string& row) { return row.find(text) != std::string::npos; });
  });
}

bool PseudoTerminal::prints(std::string_view bytes) {
  return eventually([&] { return this->bytes().find(bytes) != std::string::npos; });
}

bool PseudoTerminal::is_running() {
  int status = 0;
  if (status_ < 0 && waitpid(child_, &status, WNOHANG) == child_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  update();
  return status_ < 0;
}

int PseudoTerminal::status() {
  eventually([this] { return !is_running(); });
  return status_;
}

bool PseudoTerminal::is_raw() const {
  termios settings = {};
  tcgetattr(master_, &settings);
  return (settings.c_lflag & (ICANON | ECHO)) != (ICANON | ECHO);
}

bool PseudoTerminal::is_restored() {
  return eventually([this] {
    update();
    return !is_raw() && !alternate_ && cursor_;
  });
}

const std::string& PseudoTerminal::bytes() {
  update();
  return bytes_;
}

}  // namespace marsc::test
