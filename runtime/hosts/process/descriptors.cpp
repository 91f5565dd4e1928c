#include "runtime/hosts/process/descriptors.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

// A signal can slip in just before a wait begins, so no wait is longer than this.
constexpr Duration longest_wait = 100ms;
constexpr Duration patience_with_reader = 200ms;

}  // namespace

bool Descriptors::wait_for(int descriptor, Direction direction, Duration longest) {
  if (!supervisor_.ended()) longest = std::min(longest, supervisor_.limit() - now());
  const bool ready =
      is_ready(descriptor, direction, std::clamp(longest, Duration(0), longest_wait));
  supervisor_.check();
  return ready;
}

bool Descriptors::wait_to_read(int descriptor, Duration longest) {
  return wait_for(descriptor, Direction::Read, longest);
}

std::ptrdiff_t Descriptors::read(int descriptor, std::span<char> buffer) {
  while (!supervisor_.ended()) {
    if (!wait_to_read(descriptor, longest_wait)) continue;
    const ssize_t size = ::read(descriptor, buffer.data(), buffer.size());
    if (size >= 0 || (errno != EINTR && errno != EAGAIN)) return size;
  }
  throw NoAnswerYet{};
}

// Once the run is cut short, all the writes that remain share one allowance for waiting.
bool Descriptors::wait_to_write(int descriptor) {
  for (Duration longest = {}; !wait_for(descriptor, Direction::Write, longest);) {
    if (supervisor_.is_cut_short()) {
      patience_ends_ = std::min(patience_ends_, now() + patience_with_reader);
    }
    longest = patience_ends_ - now();
    if (longest <= 0ms) return false;
  }
  return true;
}

int Descriptors::write(int descriptor, std::string_view bytes) {
  // A write can block for good, so under a time limit it is kept to what a pipe takes at once.
  bool wary = supervisor_.may_be_cut_short();
  while (!bytes.empty()) {
    if (wary && !wait_to_write(descriptor)) return ETIMEDOUT;
    const size_t size = wary ? std::min<size_t>(bytes.size(), PIPE_BUF) : bytes.size();
    const ssize_t written = ::write(descriptor, bytes.data(), size);
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) bytes.remove_prefix(written);
    wary = true;
  }
  return 0;
}

}  // namespace marsc::runtime
