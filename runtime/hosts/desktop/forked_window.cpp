// A debugger stops every thread of its process, so only another process can keep a window current.
// The two share the guest's memory. One byte on a socket asks for the window, one answers, and then
// events follow.
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "runtime/hosts/host.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds refresh_interval = 10ms;

bool is_readable(int socket, std::chrono::nanoseconds longest) {
  pollfd wanted = {socket, POLLIN, 0};
  const timespec nap = {0, std::min<std::chrono::nanoseconds>(longest, refresh_interval).count()};
  return ppoll(&wanted, 1, &nap, nullptr) > 0;
}

template <typename Message>
void tell(int socket, const Message& message) {
  send(socket, &message, sizeof message, MSG_NOSIGNAL | MSG_DONTWAIT);
}

template <typename Message>
bool hear(int socket, Message& message) {
  return TEMP_FAILURE_RETRY(recv(socket, &message, sizeof message, 0)) == sizeof message;
}

// Until the other process closes its end.
void serve(int socket, Bitmap& bitmap, const std::string& title,
           const std::function<bool()>& has_drawn) {
  Picture picture;
  std::unique_ptr<Screen> window;
  while (true) {
    const bool is_asked = is_readable(socket, window ? 0ms : refresh_interval);
    if (char request = 0; is_asked && !hear(socket, request)) return;
    const bool opens = !window && (is_asked || has_drawn());
    const bool changed = bitmap.update(picture);
    if (opens) window = open_window(picture, title);
    if (is_asked) tell(socket, true);
    if (!window) continue;
    if (opens || changed) window->show(picture);
    for (const Event& event : window->wait(refresh_interval)) {
      if (event.kind == Event::Kind::Lost) return;
      tell(socket, event);
    }
  }
}

class RemoteWindow final : public Screen {
 public:
  RemoteWindow(int socket, pid_t process) : socket_(socket), process_(process) {}
  RemoteWindow(const RemoteWindow&) = delete;
  RemoteWindow& operator=(const RemoteWindow&) = delete;
  ~RemoteWindow() override {
    close(socket_);
    TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
  }

  // Drops the events from before the program had a screen.
  void open() const {
    tell(socket_, true);
    for (Event message{}; true;) {
      const ssize_t size = TEMP_FAILURE_RETRY(recv(socket_, &message, sizeof message, 0));
      if (size <= 0) throw Unavailable("no window can open");
      if (size != sizeof message) return;
    }
  }

  void show(const Picture& /*picture*/) override {}
  bool vanishes() const override { return true; }

  std::vector<Event> wait(std::chrono::nanoseconds longest) override {
    std::vector<Event> events;
    for (; is_readable(socket_, longest); longest = {}) {
      if (!hear(socket_, events.emplace_back())) return {{Event::Kind::Lost}};
    }
    return events;
  }

 private:
  int socket_;
  pid_t process_;
};

}  // namespace

WindowOpener fork_window(Bitmap& bitmap, const std::string& title,
                         const std::function<bool()>& has_drawn) {
  int ends[2];
  const bool has_sockets = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
  const pid_t process = has_sockets ? fork() : -1;
  if (process < 0) throw std::system_error(errno, std::generic_category(), "no window can open");
  close(ends[process == 0 ? 0 : 1]);
  if (process == 0) {
    setsid();  // Ctrl-C is for the debugger
    try {
      serve(ends[1], bitmap, title, has_drawn);
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  return [window = std::make_shared<RemoteWindow>(ends[0], process)] {
    window->open();
    return window;
  };
}

}  // namespace marsc::runtime
