// Pins the C++ of the programs in golden/. MARSC_UPDATE_GOLDEN=1 rewrites what is expected.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>

#include "tests/support/cpp_compiler.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

std::string readable_part(const fs::path& source) {
  const Finished emitted = run_marsc({"build", source.filename(), "--emit", "cpp", "-o", "-"},
                                     {.folder = source.parent_path()});
  REQUIRE_MESSAGE(emitted.status == 0, emitted.err);
  return emitted.out.substr(0, emitted.out.find("\n// The rest is for speed"));
}

TEST_CASE("small programs give the C++ that is expected") {
  for (const std::string name : {"factorial", "stripes", "sum"}) {
    const std::string stem = source_path("tests/cpp/golden/" + name);
    const std::string cpp = readable_part(stem + ".asm");
    if (std::getenv("MARSC_UPDATE_GOLDEN") != nullptr) std::ofstream(stem + ".expected") << cpp;
    CHECK(cpp == read_file(stem + ".expected"));
  }
}

// Users keep emitted files, so those in kept/ never change, and a new format adds one.
TEST_CASE("C++ in format 1 still builds and runs") {
  const Scratch scratch;
  const std::string source =
      scratch.write("kept.cpp", read_file(source_path("tests/cpp/kept/format-1.txt")));
  const Finished built = compile_cpp({"c++"}, source, scratch.path("kept"));
  REQUIRE_MESSAGE(built.status == 0, built.err);
  CHECK(run_process({scratch.path("kept")}, {.input = "10\n"}).out == "3628800");

  // The message comes from the program's image.
  const Finished overflowed = run_process({scratch.path("kept")}, {.input = "9999999\n"});
  CHECK(overflowed.status == 3);
  CHECK(overflowed.err.find("factorial.asm:18") != std::string::npos);
}

}  // namespace
}  // namespace marsc::test
