// Files for tests: a temporary folder, and paths in the source tree.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace marsc::test {

// A new folder that is removed with all it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(std::string_view name) const { return folder_ / name; }
  // Creates the file, with any folders it needs, and returns its path.
  std::string write(std::string_view name, std::string_view contents) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path folder_;
};

// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

// `relative` starts from the root of the project.
std::string source_path(std::string_view relative);

}  // namespace marsc::test
