// Feeds each fuzz target its stored inputs: a few to start from, and those that once broke it.
#include <doctest/doctest.h>

#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

void replay(const std::string& name, void (*target)(std::string_view)) {
  for (const auto& file :
       std::filesystem::directory_iterator(source_path("tests/fuzz/inputs/" + name))) {
    INFO(file.path().string());
    CHECK_NOTHROW(target(read_file(file)));
  }
}

TEST_CASE("assembler") { replay("assembler", fuzz_assembler); }
TEST_CASE("display comments") { replay("display_comments", fuzz_display_comments); }
TEST_CASE("key script") { replay("key_script", fuzz_key_script); }

}  // namespace
}  // namespace marsc::test
