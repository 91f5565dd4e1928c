// The host's files as the guest may see them: all of them, those in a sandbox, or with its own
// writes kept in memory.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/program.h"
#include "runtime/devices/world.h"
#include "runtime/hosts/process/descriptors.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/output.h"

namespace marsc::runtime {

class File {
 public:
  virtual ~File() = default;

  // Negative, and false, after an error.
  virtual std::ptrdiff_t read(std::span<char> buffer) = 0;
  virtual bool write(std::string_view bytes) = 0;
};

class FileSystem {
 public:
  // Throws std::runtime_error for a bad sandbox or working folder.
  FileSystem(const isa::Program& program, const RunOptions& options, Descriptors& descriptors,
             Output& output);

  // Nothing on failure, with a note if the cause is one that the program's author could mend.
  std::optional<FileId> open(const std::string& name, OpenMode mode);
  File& operator[](FileId id) { return *open_.at(id); }
  void close(FileId id) { open_.erase(id); }

  // What was written under RunOptions::private_files.
  std::map<std::string, std::string> take_private_files() { return std::move(private_files_); }

 private:
  std::optional<std::string> resolve(const std::string& name) const;
  bool allows(const std::string& path) const;
  bool is_new(const std::string& path) const;
  std::unique_ptr<File> open_named(const std::string& name, OpenMode mode);
  std::unique_ptr<File> open_real(const std::string& path, OpenMode mode);
  std::unique_ptr<File> open_private(const std::string& path, OpenMode mode);
  void suggest_other_name(const std::string& name);

  const isa::Program& program_;
  const RunOptions& options_;
  Descriptors& descriptors_;
  Output& output_;
  // These two are canonical and end in a slash, or are empty.
  std::string sandbox_;
  std::string working_dir_;
  std::map<std::string, std::string> private_files_;
  std::map<FileId, std::unique_ptr<File>> open_;
  FileId next_id_ = 0;
  size_t files_created_ = 0;
};

}  // namespace marsc::runtime
