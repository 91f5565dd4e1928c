// Programs that the tests of the driver share.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "driver/disk_files.h"
#include "frontend/assemble.h"
#include "tests/driver/desk.h"

namespace marsc::test {

// probe.asm touches every rule of a replay. probe.trace and probe.stdout are real MARS 4.5's, for
// probe.keys and seed 7.
inline std::string probe(std::string_view extension) {
  return source_path("tests/runtime/probe." + std::string(extension));
}

inline isa::Program assemble_path(const std::string& path) {
  frontend::Assembly assembly = frontend::assemble(driver::DiskFiles(), {path});
  REQUIRE(assembly.program);
  return std::move(*assembly.program);
}

}  // namespace marsc::test
