#include "runtime/os/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <utility>

namespace marsc::runtime {
namespace {

namespace fs = std::filesystem;

constexpr size_t buffer_size = 1 << 16;

std::string unused_name_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".marsc-{:08x}{:08x}", random(), random());
}

// The standard stream that already writes to this file, as after `--trace /dev/stdout > log`.
int standard_stream_of(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open{};
    if (fstat(stream, &open) == 0 && open.st_dev == file.st_dev && open.st_ino == file.st_ino) {
      return stream;
    }
  }
  return -1;
}

}  // namespace

OutputFile::OutputFile(std::string path, Mode mode) : path_(std::move(path)) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (const int stream = exists ? standard_stream_of(existing) : -1; stream >= 0) {
    descriptor_ = fcntl(stream, F_DUPFD_CLOEXEC, 0);
  } else if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path_.c_str(), W_OK) == 0) {
    open_beside_target(mode);
  }
  if (descriptor_ < 0) fail();
}

void OutputFile::open_beside_target(Mode mode) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path_, error), error);
  errno = error.value();
  if (error) return;
  target_ = target;
  const auto permissions = static_cast<mode_t>(mode);
  descriptor_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions);
  if (descriptor_ >= 0) return;
  // Network file systems, and Windows drives under WSL, have no nameless files.
  temporary_ = unused_name_beside(target);
  descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= buffer_size) flush();
}

void OutputFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0) fail();
    rest.remove_prefix(written);
  }
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (target_.empty()) return;
  if (temporary_.empty()) {
    // A link cannot replace a file, so the file gets a name of its own first.
    temporary_ = unused_name_beside(target_);
    const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail();
    }
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

// Closes the file, so that no later call can commit a part of it.
void OutputFile::fail() {
  const std::string message = fmt::format("cannot write '{}': {}", path_, std::strerror(errno));
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  throw std::runtime_error(message);
}

void write_file(const std::string& path, std::string_view contents, OutputFile::Mode mode) {
  OutputFile file(path, mode);
  file.write(contents);
  file.commit();
}

void refuse_to_overwrite(const std::string& output, std::span<const std::string> inputs) {
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) return;
  const std::string extension = fs::path(output).extension();
  bool is_input = strcasecmp(extension.c_str(), ".asm") == 0 ||  //
                  strcasecmp(extension.c_str(), ".s") == 0;
  for (const std::string& input : inputs) is_input |= fs::equivalent(output, input, ignored);
  if (is_input) {
    throw std::runtime_error(
        fmt::format("will not overwrite '{}', which is a source; name another output", output));
  }
}

}  // namespace marsc::runtime
