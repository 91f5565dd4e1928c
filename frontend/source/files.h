// Where source comes from. The front end touches no file itself: its caller passes in a disk, the
// tabs of an editor or a table in a test. Paths are separated by `/`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace marsc::frontend {

class Files {
 public:
  enum class Kind : uint8_t {
    Missing,
    File,
    Folder,
    Stream,     // a pipe or a device, which may keep its reader waiting
    Forbidden,  // out of bounds, whether or not it exists; it is never read or listed
  };

  template <typename Value>
  struct Result {
    Value value = {};
    std::string error = {};  // why there is no value, as in "Permission denied"
  };

  virtual ~Files() = default;

  virtual Kind kind(const std::string& path) const = 0;

  // The same for all the paths that lead to one file.
  virtual std::string identity(const std::string& path) const = 0;

  // May stop once it has more than `most` bytes, and must if the file is endless.
  virtual Result<std::string> read(const std::string& path, size_t most) const = 0;

  // The names in a folder, in any order.
  virtual Result<std::vector<std::string>> list(const std::string& folder) const = 0;
};

}  // namespace marsc::frontend
