// No option of the C++ compiler changes a floating-point result unnoticed.
#include "tests/cpp/same.h"

namespace marsc::test {
namespace {

const std::string folder = source_path("tests/cpp/kept");

// -march=native can fuse only where the processor can; the other options bite everywhere.
const Words daring[] = {
    {"g++", "-O3", "-march=native", "-ffp-contract=fast"},
    {"g++", "-Ofast", "-march=native"},
    {"clang++-19", "-O3", "-march=native", "-ffp-contract=fast"},
    {"clang++-19", "-O3", "-march=native", "-ffast-math", "-fno-finite-math-only"},
};

// From MARS 4.5.
constexpr std::string_view exact_bits =
    "0x000000000x00000000\n0x000000000x00000000\n0x000000000x00000000\n0x400aaaaa0xaaaaaaab\n"
    "0x3fa030dc0x40000000\n0x000000000x00000000\n0x0000b8150x7268fdae\n0x7ff800000x00000000\n"
    "0x000000000x00000000\n0x000000000x00000000\n0x000000000x00000000\n";

TEST_CASE("arithmetic is exact under options that would fuse or reorder it, in old C++ too") {
  for (const std::string& cpp :
       {emit(folder, {"rounding.asm"}), read_file(folder + "/rounding.txt")}) {
    for (const Words& compiler : daring) {
      CHECK(Built(folder, {"rounding.asm"}, compiler, cpp).check_same().out == exact_bits);
    }
  }
}

TEST_CASE("an option that cannot be undone is refused, if the program has floats") {
  const std::pair<Words, std::string_view> refused[] = {
      {{"g++", "-O2", "-mfpmath=387"}, "compile with -mfpmath=sse"},
      {{"clang++-19", "-O2", "-ffast-math"}, "add -fno-finite-math-only"},
  };
  const Scratch scratch;
  const std::string floats = scratch.write("floats.cpp", emit(folder, {"rounding.asm"}));
  scratch.write("integers.asm", "li $a0, 7\nli $v0, 1\nsyscall\n");
  for (const auto& [compiler, remedy] : refused) {
    const Finished built = compile_cpp(compiler, floats, scratch.path("floats"));
    CHECK(built.status != 0);
    CHECK_MESSAGE(built.err.find(remedy) != std::string::npos, built.err);
    CHECK(check_same(scratch.folder(), "integers.asm", compiler) == "7");
  }
}

}  // namespace
}  // namespace marsc::test
