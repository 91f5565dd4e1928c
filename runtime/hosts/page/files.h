// The files of a page: those that were packed into it, and over them those that the program wrote.
//
// Names are compared as on Windows, where most of these programs were written: in any case, and
// with either slash. A page has no working folder, so a packed file is known by the end of its
// path.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/devices/world.h"

namespace marsc::runtime {

class PageFiles {
 public:
  struct File {
    std::string name;
    std::string bytes;
  };

  void add_packed(File file);
  // One that was written on an earlier visit.
  void add_written(File file);
  // Those written since the last call.
  std::vector<const File*> take_changed();

  std::optional<FileId> open(const std::string& name, OpenMode mode);
  std::ptrdiff_t read(FileId file, uint64_t position, std::span<char> buffer) const;
  // Fails once the page holds as much as it may.
  bool append(FileId file, std::string_view bytes);
  bool exists(const std::string& name) const { return find(name).has_value(); }

 private:
  using Path = std::vector<std::string>;
  static Path path_of(std::string_view name);

  std::optional<FileId> find(const std::string& name) const;
  FileId add(File file);

  std::vector<File> files_;  // by FileId
  std::map<Path, FileId> packed_;
  std::map<Path, FileId> written_;
  std::set<FileId> changed_;
  size_t written_bytes_ = 0;
};

}  // namespace marsc::runtime
