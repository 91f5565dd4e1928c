// Assembles text for a test, and shows the result in forms that are easy to compare.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/assemble.h"
#include "tests/support/memory_files.h"

namespace marsc::test {

struct Assembled : frontend::Assembly {
  std::string messages;  // rendered

  bool has(frontend::Problem problem) const;
  bool says(std::string_view text) const { return messages.find(text) != std::string::npos; }

  // These three fail the test if there is no program.
  std::vector<std::string> code() const;  // disassembled
  std::string data() const;               // all chunks, end to end
  const isa::Symbol& symbol(std::string_view name) const;
};

Assembled assemble_files(const frontend::Files& files, const std::vector<std::string>& sources,
                         const frontend::Options& options = {});

// As the file main.asm.
Assembled assemble_text(std::string_view text, const frontend::Options& options = {});

std::string repeated(std::string_view text, size_t count);

}  // namespace marsc::test
