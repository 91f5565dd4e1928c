#include "runtime/hosts/process/file_system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>

#include "runtime/os/system.h"

namespace marsc::runtime {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_files_created = 1000;  // in a sandbox

class RealFile final : public File {
 public:
  RealFile(int descriptor, Descriptors& descriptors)
      : descriptor_(descriptor), descriptors_(descriptors) {}
  ~RealFile() override { close(descriptor_); }
  RealFile(const RealFile&) = delete;
  RealFile& operator=(const RealFile&) = delete;

  std::ptrdiff_t read(std::span<char> buffer) override {
    return buffer.empty() ? 0 : descriptors_.read(descriptor_, buffer);
  }
  bool write(std::string_view bytes) override {
    return descriptors_.write(descriptor_, bytes) == 0;
  }

 private:
  int descriptor_;
  Descriptors& descriptors_;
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

// How to reach a file that is spelt so from `folder`, which is empty for the working folder.
std::string remedy(const std::string& name, const std::string& spelling,
                   const std::string& folder) {
  std::string rename = fmt::format("write its name as '{}'", spelling);
  if (folder.empty()) return rename;
  return fmt::format("{}run with --working-dir '{}'", name == spelling ? "" : rename + " and ",
                     folder);
}

std::string canonical_folder(const std::string& name, std::string_view role) {
  if (name.empty()) return {};
  std::error_code error;
  if (!fs::is_directory(name, error)) {
    throw std::runtime_error(fmt::format("the {} '{}' is not a folder", role, name));
  }
  return fs::canonical(name) / "";
}

}  // namespace

FileSystem::FileSystem(const isa::Program& program, const RunOptions& options,
                       Descriptors& descriptors, Output& output)
    : program_(program),
      options_(options),
      descriptors_(descriptors),
      output_(output),
      sandbox_(canonical_folder(options.sandbox, "sandbox")),
      working_dir_(canonical_folder(options.working_dir, "working folder")) {
  if (working_dir_.empty()) working_dir_ = sandbox_;
  if (!allows(working_dir_)) {
    throw std::runtime_error(fmt::format("the working folder '{}' is outside the sandbox '{}'",
                                         options.working_dir, options.sandbox));
  }
}

// The file's one true path, whether or not it exists yet; nothing if its folder does not.
std::optional<std::string> FileSystem::resolve(const std::string& name) const {
  const fs::path path = fs::path(working_dir_.empty() ? "." : working_dir_) / name;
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
  auto file = std::make_unique<RealFile>(descriptor, descriptors_);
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

bool FileSystem::is_new(const std::string& path) const {
  std::error_code error;
  return !private_files_.contains(path) && !fs::exists(path, error);
}

std::unique_ptr<File> FileSystem::open_named(const std::string& name, OpenMode mode) {
  std::optional<std::string> path = (working_dir_ / fs::path(name)).string();
  if (!sandbox_.empty() || options_.private_files) path = resolve(name);
  if (path && !allows(*path)) {
    output_.note(fmt::format("the program may not open '{}', which is outside the sandbox", name));
    return nullptr;
  }
  const bool is_counted = path && !sandbox_.empty() && mode != OpenMode::Read && is_new(*path);
  if (is_counted && files_created_ == most_files_created) {
    output_.note(fmt::format("the program may create no more than {} files in the sandbox",
                             most_files_created));
    return nullptr;
  }
  std::unique_ptr<File> file;
  if (path) file = options_.private_files ? open_private(*path, mode) : open_real(*path, mode);
  if (file && is_counted) ++files_created_;
  if (!file && mode == OpenMode::Read && output_.takes_notes()) suggest_other_name(name);
  return file;
}

std::optional<FileId> FileSystem::open(const std::string& name, OpenMode mode) {
  std::unique_ptr<File> file = open_named(with_slashes(name), mode);
  if (!file) return std::nullopt;
  open_[next_id_] = std::move(file);
  return next_id_++;
}

// Tries the name in other case, with backslashes for slashes, without a line end that came from
// reading it, without its folders, and each of those beside the sources.
void FileSystem::suggest_other_name(const std::string& name) {
  std::string mended = name.substr(0, name.find_last_not_of(" \r\n") + 1);
  std::ranges::replace(mended, '\\', '/');
  std::vector<fs::path> folders = {options_.working_dir.empty() ? options_.sandbox
                                                                : options_.working_dir};
  for (const isa::SourceFile& source : program_.files) {
    const fs::path folder = fs::path(source.path).parent_path();
    if (folder != folders.back()) folders.push_back(folder);
  }
  for (const fs::path& relative : {fs::path(mended), fs::path(mended).filename()}) {
    for (const fs::path& given : folders) {
      const fs::path folder = given.empty() ? "." : given;
      const auto found = find_in_any_case(folder, relative);
      std::error_code error;
      if (!found || !allows(fs::canonical(*found, error))) continue;
      const bool is_here = fs::equivalent(folder, working_dir_ + ".", error);
      const std::string spelling =
          relative.is_absolute() ? *found : found->lexically_relative(folder);
      if (is_here && fs::path(spelling).lexically_normal() == fs::path(name).lexically_normal()) {
        continue;
      }
      output_.note(fmt::format("the program could not open '{}', but there is '{}'; {}", name,
                               found->lexically_normal().string(),
                               remedy(name, spelling, is_here ? "" : folder.string())));
      return;
    }
  }
}

}  // namespace marsc::runtime
