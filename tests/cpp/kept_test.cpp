// Users keep emitted files, so the headers must go on building them. Each .txt in kept/ is what
// release 0.1.0 made of the .asm beside it, and never changes; between them they use every helper.
#include "tests/cpp/same.h"

namespace marsc::test {
namespace {

const std::string folder = source_path("tests/cpp/kept");

// As it was emitted then, by both compilers, and as it is emitted now.
void for_each_build(const std::string& name, const Words& options, auto check) {
  const Words program = Words{name + ".asm"} + options;
  const std::string old = read_file(folder + "/" + name + ".txt");
  for (const auto& [compiler, cpp] :
       {std::pair(gcc, old), {clang, old}, {sanitized, emit(folder, program)}}) {
    Built built(folder, program, compiler, cpp);
    check(built);
  }
}

TEST_CASE("kept C++ with fast loops, tables, floats and devices runs, and faults, as it should") {
  const Scratch scratch;
  const Words keys = {"--keys=" + scratch.write("keys", "0 k\n")};
  for_each_build("facilities", {}, [&](Built& built) {
    CHECK(built.check_same(keys, "0\n").out.starts_with("192 4055 251 26 32 6.25-2.35"));
    CHECK(built.compiled_share() > 0.99);
    for (const std::string ending : {"1", "2", "3"})
      CHECK(built.check_same(keys, ending).status == 3);
  });
}

TEST_CASE("kept C++ calls every service, and enters its handler") {
  for_each_build("services", {}, [](Built& built) {
    const Finished finished =
        built.check_same({}, "5\n1.5\n2.5\nhello\nx\nyes\n4\n0.5\n0.25\nabc\n");
    CHECK(finished.out.ends_with("0xe50afe8f"));
    CHECK(finished.status == 10);
    CHECK(built.compiled_share() > 0.9);
  });
}

TEST_CASE("kept C++ with delayed branches runs") {
  for_each_build("delayed", {"--delayed-branching"},
                 [](Built& built) { CHECK(built.check_same().out == "15"); });
}

TEST_CASE("the first C++ of format 1 still builds and runs") {
  const Scratch scratch;
  const std::string source = scratch.write("kept.cpp", read_file(folder + "/format-1.txt"));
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
