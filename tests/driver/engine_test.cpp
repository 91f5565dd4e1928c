// Every engine, and every moment of moving from one to the other, gives the trace that MARS gave.
#include <nlohmann/json.hpp>

#include "backend/llvm/compile.h"
#include "runtime/hosts/process/key_file.h"
#include "runtime/hosts/process/run.h"
#include "tests/driver/helpers.h"
#include "tests/support/report.h"

namespace marsc::test {
namespace {

// Checks the trace with the code offered at each of the steps.
void check_hand_overs(const isa::Program& program, runtime::RunOptions options,
                      const std::string& expected, const std::vector<uint64_t>& steps) {
  const Scratch scratch;
  options.trace = scratch.path("trace");
  options.streams.output = [](std::string_view) {};
  const backend::LoadedCode loaded(backend::compile(program));
  for (const uint64_t step : steps) {
    CAPTURE(step);
    runtime::ReadyCode code(loaded.code(), step);
    const runtime::Outcome outcome = runtime::run(program, options, &code);
    REQUIRE((scratch.read("trace") == expected));
    REQUIRE(outcome.interpreted_steps >= step);
    REQUIRE(outcome.interpreted_steps < outcome.steps);
  }
}

TEST_CASE("the probe gives MARS's trace on every engine and as a binary") {
  const Desk desk;
  REQUIRE(desk.marsc({"build", probe("asm"), "-o", "probe"}).status == 0);
  REQUIRE(desk.marsc({"build", probe("asm"), "-O0", "-o", "probe-O0"}).status == 0);
  const std::vector<std::string> commands[] = {
      {MARSC_BINARY, "run", probe("asm"), "--engine", "auto"},
      {MARSC_BINARY, "run", probe("asm"), "--engine", "native"},
      {MARSC_BINARY, "run", probe("asm"), "--engine", "interpreter"},
      {desk.path("probe")},
      {desk.path("probe-O0")},
  };
  for (std::vector<std::string> command : commands) {
    const std::string engine = command.back();
    CAPTURE(engine);
    command.insert(command.end(), {"--seed", "7", "--keys", probe("keys"), "--trace",
                                   desk.write("trace", ""), "--report", desk.write("report", "")});
    const Finished finished = run_process(command);
    CHECK(finished.status == 3);
    CHECK(finished.out == read_file(probe("stdout")));
    CHECK(desk.read("trace") == read_file(probe("trace")));
    if (engine == "interpreter") CHECK(compiled_steps(desk.read("report")) == 0);
    if (engine != "interpreter" && engine != "auto")
      CHECK(compiled_share(desk.read("report")) > 0.9);
  }
}

TEST_CASE("the probe moves to native code at any step") {
  std::vector<uint64_t> steps;
  for (uint64_t step = 0; step < 200'000; step += step < 250 ? 1 : 9973) steps.push_back(step);
  check_hand_overs(assemble_path(probe("asm")),
                   {.seed = 7, .keys = runtime::read_key_script(probe("keys"))},
                   read_file(probe("trace")), steps);
}

TEST_CASE("Doodle Jump moves to native code at any step") {
  const isa::Program program = assemble_path(source_path("asm-games/doodle-jump"));
  const Scratch scratch;
  const runtime::RunOptions options{
      .keys = runtime::read_key_script(source_path("asm-games/doodle-jump/demo.keys")),
      .max_frames = 200,
      .trace = scratch.path("trace")};
  const uint64_t total = runtime::run(program, options).steps;
  const std::string trace = scratch.read("trace");
  const std::string frames = trace.substr(0, trace.rfind("limit"));
  REQUIRE(
      read_file(source_path("tests/games/sessions/doodle-jump/demo.trace")).starts_with(frames));

  std::vector<uint64_t> steps;
  for (uint64_t step = 0; step < total * 9 / 10; step += 1 + step / 8) steps.push_back(step);
  check_hand_overs(program, options, trace, steps);
}

TEST_CASE("the auto engine compiles a long run and not a short one") {
  const Desk desk;
  const auto report_of = [&](const std::string& rounds) {
    desk.write("p.asm", "li $s0, " + rounds + R"(
      outer: li $t0, 1000000
      inner: addi $t0, $t0, -1
             bnez $t0, inner
             addi $s0, $s0, -1
             bnez $s0, outer)");
    REQUIRE(desk.marsc({"run", "p.asm", "--max-steps", rounds == "1" ? "1000" : "9000000000",
                        "--report", "report.json"})
                .status == 4);
    return nlohmann::json::parse(desk.read("report.json"));
  };
  CHECK(report_of("1")["interpreted_steps"].get<uint64_t>() == 1000);
  // Compiling would have to take half a minute for this to fail.
  CHECK(report_of("5000")["interpreted_share"].get<double>() < 0.9);
}

}  // namespace
}  // namespace marsc::test
