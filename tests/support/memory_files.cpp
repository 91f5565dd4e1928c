#include "tests/support/memory_files.h"

#include <filesystem>
#include <set>

namespace marsc::test {

void MemoryFiles::write(const std::string& path, std::string_view contents) {
  contents_[identity(path)] = contents;
}

MemoryFiles::Kind MemoryFiles::kind(const std::string& path) const {
  if (contents_.contains(identity(path))) return Kind::File;
  return list(path).value.empty() ? Kind::Missing : Kind::Folder;
}

std::string MemoryFiles::identity(const std::string& path) const {
  return (std::filesystem::path("/") / path).lexically_normal();
}

MemoryFiles::Result<std::string> MemoryFiles::read(const std::string& path, size_t most) const {
  const auto found = contents_.find(identity(path));
  if (found == contents_.end()) return {.error = "No such file or directory"};
  return {found->second.substr(0, most + 1)};
}

MemoryFiles::Result<std::vector<std::string>> MemoryFiles::list(const std::string& folder) const {
  const std::string start = identity(folder + "/");
  std::set<std::string> names;
  for (const auto& [path, contents] : contents_) {
    if (!path.starts_with(start)) continue;
    names.insert(path.substr(start.size(), path.find('/', start.size()) - start.size()));
  }
  return {{names.begin(), names.end()}};
}

}  // namespace marsc::test
