// Source files on the disk, and the part of it that --sandbox leaves to the assembler.
#pragma once

#include <filesystem>
#include <optional>

#include "frontend/source/files.h"

namespace marsc::driver {

class DiskFiles final : public frontend::Files {
 public:
  DiskFiles() = default;

  // Unless `sandbox` is empty, forbids all but that folder and those of the `sources`, which the
  // user named. A link in the sandbox may not lead out of it even to one of those.
  DiskFiles(const std::string& sandbox, const std::vector<std::string>& sources);

  Kind kind(const std::string& path) const override;
  std::string identity(const std::string& path) const override;
  Result<std::string> read(const std::string& path, size_t most) const override;
  Result<std::vector<std::string>> list(const std::string& folder) const override;

 private:
  using Path = std::filesystem::path;

  bool allows(const Path& path) const;
  // Where the path leads, whether or not a file is there. Empty if a link leaves the sandbox.
  std::optional<Path> resolve(const Path& path) const;
  std::optional<Path> resolve_from(Path place, const Path& path, int& links_left) const;

  Path sandbox_;
  std::vector<Path> folders_;
  std::vector<Path> descriptors_;  // sources such as /dev/stdin, which lie in no folder
};

}  // namespace marsc::driver
