#include "runtime/hosts/page/files.h"

#include <algorithm>
#include <utility>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr size_t most_written_files = 1000, most_written_bytes = 64 << 20, longest_name = 4096;

bool is_absolute(std::string_view name) {
  return name.find_first_of("/\\~") == 0 || name.find(':') == 1;
}

}  // namespace

PageFiles::Path PageFiles::path_of(std::string_view name) {
  Path path;
  for (size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of("/\\", start), name.size());
    const std::string_view part = name.substr(start, end - start);
    if (part == ".." && !path.empty()) path.pop_back();
    if (!part.empty() && part != "." && part != "..") path.push_back(lower_case(part));
  }
  return path;
}

FileId PageFiles::add(File file) {
  files_.push_back(std::move(file));
  return files_.size() - 1;
}

void PageFiles::add_packed(File file) {
  const Path path = path_of(file.name);
  packed_[path] = add(std::move(file));
}

void PageFiles::add_written(File file) {
  const Path path = path_of(file.name);
  written_bytes_ += file.bytes.size();
  written_[path] = add(std::move(file));
}

std::vector<const PageFiles::File*> PageFiles::take_changed() {
  std::vector<const File*> changed;
  for (const FileId id : std::exchange(changed_, {})) changed.push_back(&files_[id]);
  return changed;
}

// One path must be the end of the other, unless the program names a place on its author's disk.
// The longest agreement wins, and then the shortest path.
std::optional<FileId> PageFiles::find(const std::string& name) const {
  const Path wanted = path_of(name);
  if (const auto written = written_.find(wanted); written != written_.end()) return written->second;
  std::optional<FileId> best;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> best_score = {0, 0};
  for (const auto& [path, id] : packed_) {
    const auto [ours, theirs] =
        std::mismatch(path.rbegin(), path.rend(), wanted.rbegin(), wanted.rend());
    if (ours != path.rend() && theirs != wanted.rend() && !is_absolute(name)) continue;
    const std::pair score(ours - path.rbegin(), -std::ssize(path));
    if (score > best_score) best = id, best_score = score;
  }
  return best;
}

std::optional<FileId> PageFiles::open(const std::string& name, OpenMode mode) {
  if (name.size() > longest_name) return std::nullopt;
  const std::optional<FileId> old = find(name);
  if (mode == OpenMode::Read) return old;

  const Path path = path_of(name);
  if (!written_.contains(path)) {
    if (path.empty() || written_.size() >= most_written_files) return std::nullopt;
    add_written({name, old && mode == OpenMode::Append ? files_[*old].bytes : ""});
  }
  const FileId id = written_.at(path);
  if (mode == OpenMode::Replace) written_bytes_ -= std::exchange(files_[id].bytes, {}).size();
  changed_.insert(id);
  return id;
}

std::ptrdiff_t PageFiles::read(FileId file, uint64_t position, std::span<char> buffer) const {
  const std::string& bytes = files_[file].bytes;
  if (position >= bytes.size()) return 0;
  return static_cast<std::ptrdiff_t>(bytes.copy(buffer.data(), buffer.size(), position));
}

bool PageFiles::append(FileId file, std::string_view bytes) {
  if (written_bytes_ + bytes.size() > most_written_bytes) return false;
  written_bytes_ += bytes.size();
  files_[file].bytes += bytes;
  changed_.insert(file);
  return true;
}

}  // namespace marsc::runtime
