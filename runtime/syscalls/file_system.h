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

#include "isa/program.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"

namespace marsc::runtime {

class File {
 public:
  virtual ~File() = default;

  // Negative, and false, after an error.
  virtual std::ptrdiff_t read(std::span<char> buffer) = 0;
  virtual bool write(std::string_view bytes) = 0;
};

enum class OpenMode : uint32_t { Read = 0, Replace = 1, Append = 9 };  // the flags of syscall 13

class FileSystem {
 public:
  // `private_files` holds what is written under RunOptions::private_files.
  FileSystem(const isa::Program& program, const RunOptions& options, Supervisor& supervisor,
             Output& output, std::map<std::string, std::string>& private_files);

  // Null on failure, with a note if the cause is one that the program's author could mend.
  std::unique_ptr<File> open(const std::string& name, OpenMode mode);

 private:
  std::optional<std::string> resolve(const std::string& name) const;
  bool allows(const std::string& path) const;
  std::unique_ptr<File> open_real(const std::string& path, OpenMode mode);
  std::unique_ptr<File> open_private(const std::string& path, OpenMode mode);
  std::optional<std::string> near_name(const std::string& name) const;
  void note_once(const std::string& message);

  const isa::Program& program_;
  const RunOptions& options_;
  Supervisor& supervisor_;
  Output& output_;
  std::map<std::string, std::string>& private_files_;
  std::string sandbox_;  // canonical, and ending in a slash
  std::vector<std::string> notes_;
};

}  // namespace marsc::runtime
