#include "runtime/syscalls/file_system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>

namespace marsc::runtime {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_notes = 10;

class RealFile final : public File {
 public:
  RealFile(int descriptor, Supervisor& supervisor)
      : descriptor_(descriptor), supervisor_(supervisor) {}
  ~RealFile() override { close(descriptor_); }
  RealFile(const RealFile&) = delete;
  RealFile& operator=(const RealFile&) = delete;

  std::ptrdiff_t read(std::span<char> buffer) override {
    return buffer.empty() ? 0 : supervisor_.read(descriptor_, buffer);
  }
  bool write(std::string_view bytes) override { return supervisor_.write(descriptor_, bytes) == 0; }

 private:
  int descriptor_;
  Supervisor& supervisor_;
};

class PrivateFile final : public File {
 public:
  explicit PrivateFile(std::string& contents) : contents_(contents) {}

  std::ptrdiff_t read(std::span<char> buffer) override {
    if (position_ >= contents_.size()) return 0;
    const size_t size = contents_.copy(buffer.data(), buffer.size(), position_);
    position_ += size;
    return static_cast<std::ptrdiff_t>(size);
  }
  bool write(std::string_view bytes) override {
    contents_ += bytes;
    return true;
  }

 private:
  std::string& contents_;
  size_t position_ = 0;
};

// Follows `name` from `folder` as Windows would, without regard to case.
std::optional<fs::path> find_in_any_case(fs::path folder, const fs::path& name) {
  std::error_code error;
  for (const fs::path& part : name) {
    fs::path match = part;
    if (!fs::exists(folder / part, error)) {
      for (fs::directory_iterator entry(folder / ".", error), end; entry != end;
           entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (strcasecmp(candidate.c_str(), part.c_str()) == 0) match = candidate;
      }
    }
    folder /= match;
  }
  return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

}  // namespace

FileSystem::FileSystem(const isa::Program& program, const RunOptions& options,
                       Supervisor& supervisor, Output& output,
                       std::map<std::string, std::string>& private_files)
    : program_(program),
      options_(options),
      supervisor_(supervisor),
      output_(output),
      private_files_(private_files) {
  if (options.sandbox.empty()) return;
  std::error_code error;
  if (!fs::is_directory(options.sandbox, error)) {
    throw std::runtime_error(fmt::format("the sandbox '{}' is not a folder", options.sandbox));
  }
  sandbox_ = fs::canonical(options.sandbox) / "";
}

// The file's one true path, whether or not it exists yet; nothing if its folder does not.
std::optional<std::string> FileSystem::resolve(const std::string& name) const {
  const fs::path path = fs::path(sandbox_.empty() ? "." : sandbox_) / name;
  std::error_code error;
  if (fs::path existing = fs::canonical(path, error); !error) return existing;
  const fs::path folder = fs::canonical(path.parent_path(), error);
  if (error || !fs::is_directory(folder, error)) return std::nullopt;
  return folder / path.filename();
}

bool FileSystem::allows(const std::string& path) const { return path.starts_with(sandbox_); }

std::unique_ptr<File> FileSystem::open_real(const std::string& path, OpenMode mode) {
  int flags = O_CLOEXEC | O_NOCTTY | O_NONBLOCK;  // opening a pipe must not hang
  if (mode != OpenMode::Read) {
    flags |= O_WRONLY | O_CREAT | (mode == OpenMode::Append ? O_APPEND : O_TRUNC);
  }
  // A link that is still in a resolved path dangles, and could create a file anywhere.
  if (!sandbox_.empty()) flags |= O_NOFOLLOW;
  const int descriptor = ::open(path.c_str(), flags, 0666);
  if (descriptor < 0) return nullptr;
  auto file = std::make_unique<RealFile>(descriptor, supervisor_);
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || S_ISDIR(status.st_mode)) return nullptr;
  return file;
}

std::unique_ptr<File> FileSystem::open_private(const std::string& path, OpenMode mode) {
  if (!private_files_.contains(path)) {
    if (mode == OpenMode::Read) return open_real(path, mode);
    std::error_code error;
    if (fs::is_directory(path, error)) return nullptr;
    std::string& contents = private_files_[path];
    const bool inherits = mode == OpenMode::Append && fs::is_regular_file(path, error);
    if (const auto real = inherits ? open_real(path, OpenMode::Read) : nullptr) {
      std::array<char, 4096> chunk{};
      for (std::ptrdiff_t size = 0; (size = real->read(chunk)) > 0;) {
        contents.append(chunk.data(), size);
      }
    }
  }
  if (mode == OpenMode::Replace) private_files_[path].clear();
  return std::make_unique<PrivateFile>(private_files_[path]);
}

std::unique_ptr<File> FileSystem::open(const std::string& name, OpenMode mode) {
  const bool as_named = sandbox_.empty() && !options_.private_files;
  const std::optional<std::string> path = as_named ? name : resolve(name);
  if (path && !allows(*path)) {
    note_once(fmt::format("the program may not open '{}', which is outside the sandbox", name));
    return nullptr;
  }
  std::unique_ptr<File> file;
  if (path) file = options_.private_files ? open_private(*path, mode) : open_real(*path, mode);
  if (file || mode != OpenMode::Read || options_.as_mars) return file;
  if (const std::optional<std::string> near = near_name(name)) {
    note_once(fmt::format("the program could not open '{}', but there is '{}'", name, *near));
  }
  return nullptr;
}

// Tries the name in other case, with backslashes for slashes, without a line end that came from
// reading it, without its folders, and each of those beside the sources.
std::optional<std::string> FileSystem::near_name(const std::string& name) const {
  if (notes_.size() == most_notes) return std::nullopt;
  std::string mended = name.substr(0, name.find_last_not_of(" \r\n") + 1);
  std::ranges::replace(mended, '\\', '/');
  std::vector<fs::path> folders = {options_.sandbox};
  for (const isa::SourceFile& source : program_.files) {
    const fs::path folder = fs::path(source.path).parent_path();
    if (folder != folders.back()) folders.push_back(folder);
  }
  for (const fs::path& relative : {fs::path(mended), fs::path(mended).filename()}) {
    for (const fs::path& folder : folders) {
      const auto found = find_in_any_case(folder.empty() ? "." : folder, relative);
      std::error_code error;
      if (!found || !allows(fs::canonical(*found, error))) continue;
      if (found->lexically_normal() != name) return found->lexically_normal();
    }
  }
  return std::nullopt;
}

void FileSystem::note_once(const std::string& message) {
  if (notes_.size() == most_notes || std::ranges::count(notes_, message) != 0) return;
  notes_.push_back(message);
  output_.note(message);
}

}  // namespace marsc::runtime
