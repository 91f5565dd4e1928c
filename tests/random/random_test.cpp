// A quick seeded run of the random programs, and the cases that longer runs have found.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/random/other_engines.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

TEST_CASE("random programs agree, and set off every optimisation") {
  Tally tally;
  const std::optional<Failure> failure = compare_with_native(0, 1000, tally);
  if (failure) FAIL(to_string(*failure));
  INFO(to_string(tally));
  CHECK(std::ranges::min(tally.programs_optimised) >= 10);
  CHECK(tally.faults < tally.programs / 2);
  CHECK(tally.compiled_steps > tally.steps / 2);
}

TEST_CASE("random programs agree as C++") {
  Tally tally;
  const std::optional<Failure> failure =
      compare_with(emitted_cpp({"c++", "-O1"}), Dialect::Everything, 0, 12, tally);
  if (failure) FAIL(to_string(*failure));
  CHECK(tally.programs == 12);
}

TEST_CASE("random programs use every instruction") {
  std::set<isa::Op> seen;
  for (uint64_t seed = 0; seed < 2000 && seen.size() < isa::all_forms().size(); ++seed) {
    const isa::Program program = Generator(seed, Dialect::Everything).run().assemble().value();
    for (const isa::Statement& statement : program.text) seen.insert(statement.instruction.op);
  }
  CHECK(seen.size() == isa::all_forms().size());
}

TEST_CASE("shrinking keeps only the lines that matter") {
  Sample sample = generate_sample(1);
  sample.lines.insert(sample.lines.begin() + 5, "one");
  sample.lines.insert(sample.lines.end() - 5, "two");
  const Failure shrunk = shrink({1, "both", sample}, [](const Sample& smaller) {
    const auto has = [&](const char* line) { return std::ranges::count(smaller.lines, line) != 0; };
    return has("one") && has("two") ? "both" : "";
  });
  CHECK(shrunk.sample.lines == std::vector<std::string>{"one", "two"});
}

TEST_CASE("programs that once failed agree at every level") {
  for (const auto& file :
       std::filesystem::directory_iterator(source_path("tests/random/regressions"))) {
    INFO(file.path().string());
    const std::optional<isa::Program> program = Sample::parse(read_file(file)).assemble();
    REQUIRE(program);
    for (const Level& level : all_levels()) {
      INFO(std::string(level.name));
      CHECK(compare_at(level, *program, 12).difference == "");
    }
  }
}

}  // namespace
}  // namespace marsc::test
