#include "runtime/os/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace marsc::runtime {
namespace {

namespace fs = std::filesystem;

constexpr size_t buffer_size = 1 << 16;

std::string unused_name_beside(const fs::path& target) {
  uint64_t random = 0;
  std::ignore = getentropy(&random, sizeof random);
  return target.parent_path() / fmt::format(".marsc-{:016x}", random);
}

// Also follows a link to a file that does not exist yet. The caller has ruled out a cycle.
fs::path follow_links(fs::path path) {
  std::error_code error;
  for (fs::path next; next = fs::read_symlink(path, error), !error;) {
    path = path.parent_path() / next;
  }
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

// A binary that replaces a plain file, such as one from mktemp, must still run.
mode_t kept_permissions(mode_t old, OutputFile::Mode mode) {
  const bool needs_execute = mode == OutputFile::Mode::Executable && (old & S_IXUSR) == 0;
  return (old & 0777) | (needs_execute ? (old & 0444) >> 2 : 0);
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
  struct stat old{};
  if (stat(path_.c_str(), &old) != 0) {
    if (errno == ENOENT && !path_.empty()) open_beside_target(static_cast<mode_t>(mode));
  } else if (const int stream = standard_stream_of(old); stream >= 0) {
    descriptor_ = dup(stream);
  } else if (!S_ISREG(old.st_mode) || old.st_nlink == 0) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  } else if (access(path_.c_str(), W_OK) == 0) {
    const mode_t permissions = kept_permissions(old.st_mode, mode);
    open_beside_target(permissions);
    // Only root may keep another's ownership, and some file systems have none of these.
    std::ignore = fchown(descriptor_, -1, old.st_gid);
    fchmod(descriptor_, permissions);
    std::ignore = fchown(descriptor_, old.st_uid, -1);
  }
  if (descriptor_ < 0) fail();
}

void OutputFile::open_beside_target(unsigned permissions) {
  target_ = follow_links(path_);
  const std::string folder = fs::path(target_).parent_path();
  descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions);
  if (descriptor_ >= 0) return;
  // Network file systems have no nameless files.
  temporary_ = unused_name_beside(target_);
  descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions);
  if (descriptor_ >= 0) return;
  if (errno == ENOENT) fail(fmt::format("there is no folder '{}'", folder));
  if (errno != EACCES && errno != EROFS) fail();
  fail(fmt::format("its folder '{}' is read-only, and an output is always made as a new file",
                   folder));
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
  if (rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail(fmt::format("a new file cannot take its place ({})", std::strerror(errno)));
  }
  temporary_.clear();
}

void OutputFile::fail() { fail(std::strerror(errno)); }

// Closes the file, so that no later call can commit a part of it.
void OutputFile::fail(std::string_view cause) {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  throw std::runtime_error(fmt::format("cannot write '{}': {}", path_, cause));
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
