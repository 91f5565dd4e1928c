// The terminal by termios and signals.
#include "runtime/hosts/terminal/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>

#include "runtime/hosts/host.h"
#include "runtime/os/signals.h"
#include "runtime/os/waiting.h"

namespace marsc::runtime {
namespace {

constexpr int patience_ms = 2000;

class Tty final : public Terminal {
 public:
  explicit Tty(Use use);
  ~Tty() override;

  Size size() const override;
  bool was_disturbed() override { return disturbed_.exchange(false); }
  std::optional<std::string> read(Duration longest) override;
  void draw(std::string_view text) override;
  void release() override;
  void write(std::string_view text) override;

 private:
  static void on_signal(int signal);
  void enter();
  void leave();
  void write_some(std::string_view& text);

  Use use_;
  int opened_ = -1;
  int input_;
  int output_;
  std::optional<termios> original_;
  std::atomic<bool> entered_ = false;
  std::atomic<bool> disturbed_ = false;
  std::optional<SignalHandlers> handlers_;
};

Tty* held = nullptr;

bool is_terminal(int stream) { return isatty(stream) != 0; }

Tty::Tty(Use use)
    : use_(use),
      input_(STDIN_FILENO),
      output_(is_terminal(STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO) {
  if (!is_terminal(input_) || (use == Use::FullScreen && !is_terminal(output_))) {
    input_ = output_ = opened_ = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (opened_ < 0) throw Unavailable("there is no terminal to show the display in");
  }
  held = this;
  std::vector<int> signals = {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGWINCH, SIGSEGV,
                              SIGBUS,  SIGABRT, SIGFPE,  SIGILL,  SIGTRAP,  SIGSYS};
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) signals.push_back(signal);
  handlers_.emplace(signals, on_signal);
  enter();
}

Tty::~Tty() {
  release();
  if (opened_ >= 0) close(opened_);
}

void Tty::release() {
  if (!handlers_) return;
  leave();
  handlers_.reset();
  leave();  // in case a signal came between the two
  held = nullptr;
}

void Tty::enter() {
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

void Tty::leave() {
  if (!entered_) return;
  if (use_ == Use::FullScreen) write(leave_full_screen);
  if (original_ && is_in_front(input_)) {
    // The game's last keys are not meant for the shell.
    if (use_ == Use::FullScreen) tcflush(input_, TCIFLUSH);
    tcsetattr(input_, TCSANOW, &*original_);
  }
  entered_ = false;
}

void Tty::on_signal(int signal) {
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

Terminal::Size Tty::size() const {
  winsize size = {};
  if (ioctl(output_, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
    return {80, 24};  // a serial line, or a pseudo-terminal that was never given a size
  }
  return {size.ws_col, size.ws_row};
}

std::optional<std::string> Tty::read(Duration longest) {
  enter();  // a shell sends no signal when it brings a running job to the front
  if (!is_ready(entered_ ? input_ : -1, Direction::Read, longest) || !entered_) return "";
  std::array<char, 4096> bytes;
  const ssize_t size = ::read(input_, bytes.data(), bytes.size());
  if (size > 0) return std::string(bytes.data(), size);
  return size < 0 && (errno == EINTR || errno == EAGAIN) ? std::optional("") : std::nullopt;
}

void Tty::draw(std::string_view text) {
  while (!text.empty() && entered_) write_some(text);
}

void Tty::write(std::string_view text) {
  while (!text.empty()) write_some(text);
}

// A terminal that has stopped reading must not make the process impossible to end.
void Tty::write_some(std::string_view& text) {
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

}  // namespace

std::unique_ptr<Terminal> hold_terminal(Terminal::Use use) { return std::make_unique<Tty>(use); }

bool is_in_front(int terminal) {
  const pid_t foreground = tcgetpgrp(terminal);
  return foreground <= 0 || foreground == getpgrp();
}

}  // namespace marsc::runtime
