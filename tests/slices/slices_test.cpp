// A run that is cut into slices of random size, and copied and resumed at random points, is the
// same as an unbroken one, on both engines.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>
#include <random>

#include "backend/llvm/compile.h"
#include "frontend/assemble.h"
#include "isa/registers.h"
#include "runtime/devices/bitmap.h"
#include "runtime/engine/session.h"
#include "runtime/hosts/process/key_file.h"
#include "runtime/os/flat_storage.h"
#include "tests/random/generator.h"
#include "tests/runtime/scripted_world.h"
#include "tests/support/memory_files.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;
using runtime::Session;
using runtime::Status;

// How often each thing happened, so that a test can insist that it did.
struct Tally {
  std::map<Status, int> statuses;
  int copies = 0;
  uint64_t steps = 0;
  uint64_t interpreted_steps = 0;
};

struct Cutting {
  int longest_slice_bits;
  int most_copies;
};

// A session with a world and a trace of its own.
struct Branch {
  Branch(const isa::Program& program, const runtime::Setup& setup, ScriptedWorld start,
         runtime::CodeSource* code)
      : world(std::move(start)),
        session(program, setup, world,
                code != nullptr ? runtime::flat_storage(program.layout()) : nullptr, code) {
    trace_frames();
  }
  Branch(const Branch& other)
      : world(other.world), session(other.session, world), trace(other.trace) {
    trace_frames();
  }

  void trace_frames() {
    world.on_frame = [this] {
      const uint32_t crc =
          runtime::Bitmap(session.machine().memory, session.program().display).crc();
      trace += fmt::format("frame {} {} {:08x}\n", session.progress().frames,
                           session.machine().steps, crc);
    };
  }

  Run result() && {
    Run run;
    static_cast<runtime::Progress&>(run.outcome) = session.progress();
    run.outcome.steps = session.machine().steps;
    run.outcome.display = session.program().display;
    run.outcome.machine = std::make_shared<runtime::Machine>(std::move(session.machine()));
    run.output = world.output;
    run.trace = trace + trace_line(run.outcome) + '\n';
    return run;
  }

  ScriptedWorld world;
  Session session;
  std::string trace;
};

Run run_in_slices(const isa::Program& program, const runtime::Setup& setup, ScriptedWorld world,
                  runtime::CodeSource* code, Cutting cutting, uint64_t seed, Tally& tally) {
  std::mt19937_64 random(seed);
  const auto slice = [&] { return random() >> (63 - random() % cutting.longest_slice_bits); };
  world.hesitates = [&] { return random() % 2 == 0; };
  auto branch = std::make_unique<Branch>(program, setup, std::move(world), code);
  runtime::Observer idle;

  for (int slices = 1, copies = 0;; ++slices) {
    Session& session = branch->session;
    const uint64_t before = session.machine().steps;
    const uint64_t budget = slice();
    const bool observed = budget < 1000 && random() % 8 == 0;
    const Status status = observed ? session.advance(budget, idle) : session.advance(budget);
    ++tally.statuses[status];
    const uint64_t taken = session.machine().steps - before;
    if (status == Status::Running ? taken != budget : taken > budget) {
      FAIL("a budget of ", budget, " ran ", taken, " steps");
    }
    if (status == Status::Ended) break;
    // Copies thin out, so that they are spread over runs of any length.
    if (copies == cutting.most_copies || random() % (2 + slices / 8) != 0) continue;
    auto copy = std::make_unique<Branch>(*branch);
    session.advance(slice());  // would spoil whatever the two shared
    branch = std::move(copy);
    ++copies;
    ++tally.copies;
  }
  tally.steps += branch->session.machine().steps;
  tally.interpreted_steps += branch->session.progress().interpreted_steps;
  return std::move(*branch).result();
}

// Compiled code for a program, or none.
class Engine {
 public:
  Engine(const isa::Program& program, bool native) {
    if (native) ready_.emplace(loaded_.emplace(backend::compile(program)).code());
  }
  runtime::CodeSource* code() { return ready_ ? &*ready_ : nullptr; }

 private:
  std::optional<backend::LoadedCode> loaded_;
  std::optional<runtime::ReadyCode> ready_;
};

void check_all_was_tried(Tally& tally, bool native) {
  for (const Status status : {Status::Running, Status::Sleeping, Status::NeedsInput}) {
    CHECK(tally.statuses[status] > 5);
  }
  CHECK(tally.copies > 50);
  CHECK((native ? tally.interpreted_steps < tally.steps * 3 / 4
                : tally.interpreted_steps == tally.steps));
}

// Under "games/", with the data files of this game in the world.
isa::Program load_game(const std::string& game, ScriptedWorld& world) {
  MemoryFiles sources;
  for (const std::string& folder : {game, std::string("common")}) {
    for (const auto& file : fs::directory_iterator(source_path("asm-games/" + folder))) {
      const std::string name = file.path().filename();
      sources.write(fmt::format("games/{}/{}", folder, name), read_file(file));
      if (name.ends_with(".txt")) world.files[name] = read_file(file);
      if (name == "demo.input") world.input = read_file(file);
    }
  }
  return frontend::assemble(sources, {"games/" + game}).program.value();
}

}  // namespace

TEST_CASE("random programs") {
  const runtime::KeyScript keys = runtime::parse_key_script(sample_keys, "keys");
  const runtime::Setup setup{.script = &keys, .limits = {.steps = sample_steps}};
  ScriptedWorld world;
  world.input = sample_input;
  std::array<Tally, 2> tallies;
  for (uint64_t seed = 1; seed <= 1000; ++seed) {
    CAPTURE(seed);
    const isa::Program program = generate_sample(seed).assemble().value();
    const Run unbroken = run_sample(program);
    const auto check = [&](bool native) {
      CAPTURE(native);
      Engine engine(program, native);
      const Run sliced =
          run_in_slices(program, setup, world, engine.code(), {13, 3}, seed, tallies[native]);
      CHECK(describe_difference(unbroken, sliced) == "");
    };
    const auto waits = [&statuses = tallies[0].statuses] {
      return statuses[Status::Sleeping] + statuses[Status::NeedsInput];
    };
    const int waits_before = waits();
    check(false);
    // Compiling is slow, and few programs sleep or read, so later seeds are compiled only for that.
    if (seed <= 100 || waits() > waits_before) check(true);
  }
  for (const bool native : {false, true}) check_all_was_tried(tallies[native], native);
}

TEST_CASE("the five games give the traces and output that MARS gave") {
  for (const bool native : {false, true}) {
    Tally tally;
    for (const std::string game :
         {"doodle-jump", "matchsticks", "multiplication", "squared-x", "wordle"}) {
      CAPTURE(game);
      CAPTURE(native);
      ScriptedWorld world;
      const isa::Program program = load_game(game, world);
      const std::string keys = source_path("asm-games/" + game + "/demo.keys");
      const auto script = fs::exists(keys) ? runtime::read_key_script(keys) : runtime::KeyScript();
      const std::string recorded = source_path("tests/games/sessions/" + game + "/demo");
      Engine engine(program, native);
      for (uint64_t seed = 1; seed <= 3; ++seed) {
        const Run run = run_in_slices(program, {.script = &script, .limits = {.frames = 2000}},
                                      world, engine.code(), {17, 60}, seed, tally);
        CHECK(compare("the trace", read_file(recorded + ".trace"), run.trace) == "");
        CHECK(compare("the output", read_file(recorded + ".stdout"), run.output) == "");
      }
    }
    check_all_was_tried(tally, native);
  }
}

TEST_CASE("a routine that is called by name returns its result from compiled code") {
  const Sample sample = Sample::parse(R"(
    main: li $a0, 3
          jal sum
          li $v0, 10
          syscall
    sum:  li $v0, 0
          beqz $a0, done
          addiu $sp, $sp, -8
          sw $ra, 0($sp)
          sw $a0, 4($sp)
          addiu $a0, $a0, -1
          jal sum
          lw $a0, 4($sp)
          lw $ra, 0($sp)
          addiu $sp, $sp, 8
          addu $v0, $v0, $a0
    done: jr $ra)");
  const isa::Program program = sample.assemble().value();
  Engine engine(program, true);
  Branch branch(program, {}, {}, engine.code());
  branch.session.call("sum", std::vector<uint32_t>{1000});
  CHECK(branch.session.advance(runtime::unlimited) == Status::Ended);
  CHECK(branch.session.progress().ending == runtime::Ending::Returned);
  CHECK(branch.session.machine().registers().general[isa::reg::v0] == 500500);
  CHECK(branch.session.progress().interpreted_steps < 10);
}

}  // namespace marsc::test
