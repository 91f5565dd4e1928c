// Pins the C++ of the programs in golden/. MARSC_UPDATE_GOLDEN=1 rewrites what is expected.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>

#include "tests/support/process.h"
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

}  // namespace
}  // namespace marsc::test
