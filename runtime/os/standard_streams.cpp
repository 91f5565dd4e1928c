#include "runtime/os/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace marsc::runtime {

void reserve_standard_streams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    // `open` takes the lowest free number. Unlike /dev/null, a folder cannot be named as an output.
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

void flush_standard_output() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write standard output");
}

}  // namespace marsc::runtime
