// Compares random programs as WebAssembly with the interpreter. It runs under Node:
//
//     node random_wasm.js FIRST COUNT   tries those seeds, and fails at the first difference
//     node random_wasm.js FILE...       tries programs that are saved as a Sample's text
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "backend/translate.h"
#include "backend/wasm/emit_wasm.h"
#include "runtime/devices/bitmap.h"
#include "runtime/engine/session.h"
#include "runtime/wasm/wasm_code.h"
#include "tests/random/generator.h"
#include "tests/runtime/scripted_world.h"
#include "tests/wasm/array_loops.h"

namespace marsc::test {
namespace {

struct Level {
  std::string_view name;
  bool simplify = true;
  bool restructure = true;
  bool precise = false;
  bool resumes_anywhere = false;
  bool is_large = false;  // cut into many functions, few of which get every pass
};

constexpr Level levels[] = {
    {.name = "full"},
    {.name = "unoptimised", .simplify = false, .restructure = false},
    {.name = "full"},
    {.name = "simplified", .restructure = false},
    {.name = "full"},
    {.name = "precise", .precise = true},
    {.name = "as-if-large", .is_large = true},
    {.name = "full"},
    {.name = "resumable", .resumes_anywhere = true},
};

constexpr uint64_t file_steps = 5'000'000;

struct Trial {
  uint64_t max_steps;
  uint64_t from_step = 0;      // at which the code is offered
  uint64_t longest_slice = 0;  // if any, the world also keeps the program waiting at times
};

struct Tally {
  uint64_t agreed = 0;
  uint64_t skipped = 0;  // they ran no compiled code
  uint64_t steps = 0;
  uint64_t compiled_steps = 0;
  uint64_t handed_over = 0;
  uint64_t sliced = 0;
  uint64_t vectorised = 0;
};

uint64_t compiled_steps(const Run& run) {
  return run.outcome.steps - run.outcome.interpreted_steps;
}

Run run_session(const isa::Program& program, const Trial& trial, const abi::CompiledCode* code) {
  const runtime::KeyScript keys = runtime::parse_key_script(sample_keys, "keys");
  Dice dice(trial.longest_slice);
  ScriptedWorld world;
  world.input = sample_input;
  world.hesitates = [&] { return trial.longest_slice != 0 && dice.percent(30); };
  runtime::ReadyCode source(code != nullptr ? *code : abi::CompiledCode(), trial.from_step);
  runtime::Session session(program, {.script = &keys, .limits = {.steps = trial.max_steps}}, world,
                           nullptr, code != nullptr ? &source : nullptr);
  Run run;
  const auto crc = [&] {
    return runtime::Bitmap(session.machine().memory, sample_display(program.settings)).crc();
  };
  world.on_frame = [&] {
    run.trace += fmt::format("frame {} {:08x}\n", session.machine().steps, crc());
  };
  for (auto status = runtime::Status::Running; status != runtime::Status::Ended;) {
    const uint64_t budget =
        trial.longest_slice != 0 ? 1 + dice.below(trial.longest_slice) : runtime::unlimited;
    const uint64_t before = session.machine().steps;
    status = session.advance(budget);
    if (status == runtime::Status::Running && session.machine().steps != before + budget) {
      run.trace += fmt::format("a slice of {} from step {} went astray\n", budget, before);
    }
  }

  const runtime::Progress& progress = session.progress();
  static_cast<runtime::Progress&>(run.outcome) = progress;
  run.outcome.steps = session.machine().steps;
  run.output = world.output;
  run.trace += trace_line(progress, run.outcome.steps, crc());
  if (progress.ending == runtime::Ending::Fault || progress.ending == runtime::Ending::StepLimit) {
    run.shown = isa::registers_shown(program, session.machine().pc);
  }
  if (progress.ending == runtime::Ending::Fault &&
      progress.fault.kind == runtime::FaultKind::BadJump) {
    run.trace += fmt::format(" from {:08x}", session.machine().memory.context().last_jump);
  }
  run.outcome.machine = std::make_shared<runtime::Machine>(std::move(session.machine()));
  return run;
}

std::string compile(const isa::Program& program, const Level& level, Tally& tally) {
  backend::PassOptions options{.simplify = level.simplify, .restructure = level.restructure};
  if (level.is_large) {
    options.largest_function = 30;
    options.budget = 400;
  }
  if (level.resumes_anywhere) {
    for (const isa::Statement& statement : program.text)
      options.resume_at.push_back(statement.address);
  }
  backend::WasmStatistics statistics;
  std::string bytes =
      backend::emit_wasm(backend::translate(program, level.precise, options), &statistics);
  tally.vectorised += statistics.loops_vectorised != 0 ? 1 : 0;
  return bytes;
}

// Runs it whole, stopped at some step, handed over at some step, and in slices.
std::string difference_at(const Level& level, const isa::Program& program, uint64_t limit,
                          Tally& tally) {
  const runtime::WasmCode loaded(compile(program, level, tally));
  const Run reference = run_session(program, {limit}, nullptr);
  const Run whole = run_session(program, {limit}, &loaded.code());
  std::string difference = describe_difference(reference, whole);
  if (!difference.empty()) return difference;

  const uint64_t steps = reference.outcome.steps;
  Dice dice(steps);
  const auto some_step = [&] {
    return dice.below(std::min(steps, dice.pick({300ULL, steps})) + 1);
  };
  const Trial stopped{.max_steps = some_step()};
  const Trial handed{.max_steps = limit, .from_step = 1 + some_step() / 2};
  const Trial sliced{.max_steps = limit,
                     .longest_slice = 2 * loaded.code().slack + 1 + some_step()};
  for (const Trial* trial : {&stopped, &handed, &sliced}) {
    const Run run = run_session(program, *trial, &loaded.code());
    difference = describe_difference(
        trial == &stopped ? run_session(program, stopped, nullptr) : reference, run);
    if (!difference.empty()) {
      return fmt::format("with a limit of {}, code from step {} and slices of {}, {}",
                         trial->max_steps, trial->from_step, trial->longest_slice, difference);
    }
    tally.handed_over += trial == &handed && compiled_steps(run) != 0 ? 1 : 0;
    tally.sliced += trial == &sliced && compiled_steps(run) != 0 ? 1 : 0;
  }
  ++(compiled_steps(whole) != 0 ? tally.agreed : tally.skipped);
  tally.steps += steps;
  tally.compiled_steps += compiled_steps(whole);
  return {};
}

bool agrees(const Sample& sample, const Level& level, std::string_view name, uint64_t limit,
            Tally& tally) {
  std::string difference;
  try {
    difference = difference_at(level, sample.assemble().value(), limit, tally);
  } catch (const std::exception& error) {
    difference = error.what();
  }
  if (difference.empty()) return true;
  fmt::print("{}# {} at level {}: {}\n", sample.text(), name, level.name, difference);
  return false;
}

bool try_seeds(uint64_t first, uint64_t count) {
  Tally tally;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    const Level& level = levels[seed % std::size(levels)];
    const Sample sample = seed % 4 == 0 ? generate_array_loops(seed) : generate_sample(seed);
    if (!agrees(sample, level, fmt::format("seed {}", seed), sample_steps, tally)) return false;
  }
  fmt::print(
      "{} programs agreed, and {} more ran no compiled code. Of {} steps {} were compiled.\n"
      "Compiled code ran in {} after a hand-over, and in {} that were sliced; {} had vectors.\n",
      tally.agreed, tally.skipped, tally.steps, tally.compiled_steps, tally.handed_over,
      tally.sliced, tally.vectorised);
  return tally.agreed > count * 0.9 && tally.compiled_steps > tally.steps / 2 &&
         tally.handed_over > count / 4 && tally.sliced > count / 2 && tally.vectorised > count / 20;
}

// Each must run as compiled code at every level.
bool try_file(const char* path) {
  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  Tally tally;
  const auto agrees_at = [&](const Level& level) {
    return agrees(Sample::parse(text.str()), level, path, file_steps, tally);
  };
  if (!std::ranges::all_of(levels, agrees_at)) return false;
  fmt::print("{}: {} of {} steps were compiled\n", path, tally.compiled_steps, tally.steps);
  return tally.skipped == 0;
}

}  // namespace

Run run_sample(const isa::Program& program, uint64_t max_steps, runtime::CodeSource* code) {
  return run_session(program, {max_steps}, code != nullptr ? code->offer(0).code : nullptr);
}

}  // namespace marsc::test

int main(int argc, char** argv) try {
  using namespace marsc::test;
  const bool has_seeds = argc == 3 && std::isdigit(argv[1][0]) != 0;
  if (has_seeds) return try_seeds(std::stoull(argv[1]), std::stoull(argv[2])) ? 0 : 1;
  return argc > 1 && std::all_of(argv + 1, argv + argc, try_file) ? 0 : 1;
} catch (...) {
  std::fputs("an exception escaped\n", stderr);
  return 2;
}
