// Source files for the assembler that need no disk.
#pragma once

#include <map>
#include <string_view>

#include "frontend/source/files.h"

namespace marsc::test {

class MemoryFiles final : public frontend::Files {
 public:
  MemoryFiles() = default;
  // The text is the file main.asm.
  explicit MemoryFiles(std::string_view main) { write("main.asm", main); }

  // A folder exists as soon as a file lies in it.
  void write(const std::string& path, std::string_view contents);

  Kind kind(const std::string& path) const override;
  std::string identity(const std::string& path) const override;
  Result<std::string> read(const std::string& path, size_t most) const override;
  Result<std::vector<std::string>> list(const std::string& folder) const override;

 private:
  std::map<std::string, std::string> contents_;  // by identity
};

}  // namespace marsc::test
