#include "driver/disk_files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace marsc::driver {
namespace {

namespace fs = std::filesystem;

// More than a kernel follows, so a path that needs more fails to open.
constexpr int most_links = 64;

bool holds(const fs::path& folder, const fs::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool names_descriptor(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return path == "/dev/stdin" || folder == "/dev/fd" || folder == "/proc/self/fd";
}

// A link that is named like a file is taken as one, whatever it leads to.
fs::path folder_of_source(const fs::path& source) {
  std::error_code error;
  const bool is_folder =
      fs::is_directory(source, error) && !(source.has_extension() && fs::is_symlink(source, error));
  return is_folder ? source : source.parent_path();
}

}  // namespace

DiskFiles::DiskFiles(const std::string& sandbox, const std::vector<std::string>& sources) {
  if (sandbox.empty()) return;
  sandbox_ = resolve(sandbox).value_or(sandbox);
  folders_.push_back(sandbox_);
  for (const std::string& source : sources) {
    if (names_descriptor(source)) {
      descriptors_.emplace_back(source);
    } else if (const std::optional<Path> folder = resolve(folder_of_source(source))) {
      folders_.push_back(*folder);
    }
  }
}

DiskFiles::Kind DiskFiles::kind(const std::string& path) const {
  if (!allows(path)) return Kind::Forbidden;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::exists(status)) return Kind::Missing;
  if (fs::is_directory(status)) return Kind::Folder;
  return fs::is_regular_file(status) ? Kind::File : Kind::Stream;
}

std::string DiskFiles::identity(const std::string& path) const {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error || !allows(path) ? path : resolved.native();
}

DiskFiles::Result<std::string> DiskFiles::read(const std::string& path, size_t most) const {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return {.error = std::strerror(errno)};
  std::string bytes;
  for (size_t block = 4096; std::feof(file.get()) == 0 && bytes.size() <= most;) {
    const size_t size = bytes.size();
    bytes.resize(size + block);
    bytes.resize(size + std::fread(bytes.data() + size, 1, block, file.get()));
    if (std::ferror(file.get()) != 0) return {.error = std::strerror(errno)};
    block = std::min(bytes.size(), most + 1 - std::min(most, bytes.size()));
  }
  return {std::move(bytes)};
}

DiskFiles::Result<std::vector<std::string>> DiskFiles::list(const std::string& folder) const {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    names.push_back(entry.path().filename());
  }
  return {std::move(names), error ? error.message() : ""};
}

bool DiskFiles::allows(const Path& path) const {
  if (sandbox_.empty() || std::ranges::count(descriptors_, path) != 0) return true;
  const std::optional<Path> place = resolve(path);
  return place && std::ranges::any_of(folders_, [&](const Path& f) { return holds(f, *place); });
}

std::optional<fs::path> DiskFiles::resolve(const Path& path) const {
  int links_left = most_links;
  return resolve_from(fs::current_path(), path, links_left);
}

// Unlike fs::weakly_canonical, this sees each link on the way, and follows one that dangles.
std::optional<fs::path> DiskFiles::resolve_from(Path place, const Path& path,
                                                int& links_left) const {
  for (const Path& part : path) {
    if (part.empty() || part == ".") continue;
    Path next = part == ".." ? place.parent_path() : place / part;
    std::error_code error;
    const Path target = fs::read_symlink(next, error);
    // Through links, the kernel can reach a place whose own path is too long to look at.
    if (error == std::errc::filename_too_long) return std::nullopt;
    if (!error && links_left-- > 0) {
      const std::optional<Path> end = resolve_from(place, target, links_left);
      if (!end || (holds(sandbox_, place) && !holds(sandbox_, *end))) return std::nullopt;
      next = *end;
    }
    place = std::move(next);
  }
  return place;
}

}  // namespace marsc::driver
