#include "runtime/hosts/terminal/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "runtime/hosts/host.h"

namespace marsc::runtime {
namespace {

// The alternate screen, with no cursor and no wrapping; and back.
constexpr std::string_view enter_full_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_full_screen = "\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr int patience_ms = 2000;

Terminal* held = nullptr;

bool is_terminal(int stream) { return isatty(stream) != 0; }

bool is_readable(int descriptor, std::chrono::nanoseconds longest) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(longest);
  const timespec timeout = {seconds.count(), (longest - seconds).count()};
  pollfd watched = {descriptor, POLLIN, 0};
  return ppoll(&watched, 1, &timeout, nullptr) > 0;
}

bool is_in_front(int terminal) {
  const pid_t foreground = tcgetpgrp(terminal);
  return foreground <= 0 || foreground == getpgrp();
}

}  // namespace

Terminal::Terminal(Use use)
    : use_(use),
      input_(STDIN_FILENO),
      output_(is_terminal(STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO) {
  if (!is_terminal(input_) || (use == Use::FullScreen && !is_terminal(output_))) {
    input_ = output_ = opened_ = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (opened_ < 0) throw Unavailable("there is no terminal to show the display in");
  }
  held = this;
  handlers_.emplace(
      std::initializer_list<int>{SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGWINCH, SIGSEGV, SIGBUS,
                                 SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS},
      on_signal);
  enter();
}

Terminal::~Terminal() {
  release();
  if (opened_ >= 0) close(opened_);
}

void Terminal::release() {
  if (!handlers_) return;
  leave();
  handlers_.reset();
  leave();  // in case a signal came between the two
  held = nullptr;
}

void Terminal::enter() {
  if (entered_ || !is_in_front(input_) || entered_.exchange(true)) return;
  if (!original_) tcgetattr(input_, &original_.emplace());
  termios raw = *original_;
  raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);  // ISIG stays, for Ctrl-C and Ctrl-Z
  raw.c_iflag &= ~IXON;
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(input_, TCSANOW, &raw);
  if (use_ == Use::FullScreen) write(enter_full_screen);
  disturbed_ = true;
}

void Terminal::leave() {
  if (!entered_) return;
  if (use_ == Use::FullScreen) write(leave_full_screen);
  if (original_ && is_in_front(input_)) {
    // The game's last keys are not meant for the shell.
    if (use_ == Use::FullScreen) tcflush(input_, TCIFLUSH);
    tcsetattr(input_, TCSANOW, &*original_);
  }
  entered_ = false;
}

void Terminal::on_signal(int signal) {
  const int saved_errno = errno;
  if (signal != SIGWINCH) {
    held->leave();
    // After SIGSTOP, which gives no notice, the shell will have changed the terminal's settings.
    if (signal != SIGCONT) raise_unhandled(signal);
    held->enter();
  }
  held->disturbed_ = true;
  errno = saved_errno;
}

Terminal::Size Terminal::size() const {
  winsize size = {};
  if (ioctl(output_, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
    return {80, 24};  // a serial line, or a pseudo-terminal that was never given a size
  }
  return {size.ws_col, size.ws_row};
}

std::optional<std::string> Terminal::read(std::chrono::nanoseconds longest) {
  enter();  // a shell sends no signal when it brings a running job to the front
  if (!is_readable(entered_ ? input_ : -1, longest) || !entered_) return "";
  std::array<char, 4096> bytes;
  const ssize_t size = ::read(input_, bytes.data(), bytes.size());
  if (size > 0) return std::string(bytes.data(), size);
  return size < 0 && (errno == EINTR || errno == EAGAIN) ? std::optional("") : std::nullopt;
}

void Terminal::draw(std::string_view text) {
  while (!text.empty() && entered_) write_some(text);
}

void Terminal::write(std::string_view text) {
  while (!text.empty()) write_some(text);
}

// A terminal that has stopped reading must not make the process impossible to end.
void Terminal::write_some(std::string_view& text) {
  pollfd watched = {output_, POLLOUT, 0};
  const int ready = poll(&watched, 1, patience_ms);
  const ssize_t written = ready > 0 ? ::write(output_, text.data(), text.size()) : -1;
  if (written >= 0) {
    text.remove_prefix(written);
  } else if (ready == 0 || (errno != EINTR && errno != EAGAIN)) {
    disturbed_ = true;
    text = {};
  }
}

bool has_cursor(int stream) {
  const char* kind = std::getenv("TERM");
  return (kind == nullptr || std::string_view(kind) != "dumb") && is_terminal(stream);
}

bool person_at_terminal() {
  return is_terminal(STDIN_FILENO) && (has_cursor(STDOUT_FILENO) || has_cursor(STDERR_FILENO)) &&
         is_in_front(STDIN_FILENO);
}

bool terminal_has_line() {
  std::array<char, 4096> line;
  return is_readable(STDIN_FILENO, {}) && read(STDIN_FILENO, line.data(), line.size()) >= 0;
}

std::shared_ptr<void> unbuffer_terminal() {
  return std::make_shared<Terminal>(Terminal::Use::KeysOnly);
}

}  // namespace marsc::runtime
