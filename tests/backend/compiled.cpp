#include "tests/backend/compiled.h"

#include <algorithm>

#include "frontend/assemble.h"
#include "runtime/hosts/process/run.h"
#include "tests/support/memory_files.h"

namespace marsc::test {
namespace {

Compiled run(const isa::Program& program, runtime::CodeSource* code, uint64_t max_steps) {
  Compiled result;
  runtime::RunOptions options{.screen = runtime::ScreenKind::None,
                              .clock = runtime::ClockKind::Virtual,
                              .max_steps = max_steps};
  options.streams.output = [&](std::string_view text) { result.output += text; };
  result.outcome = runtime::run(program, options, code);
  return result;
}

void check_same(const Compiled& native, const Compiled& reference) {
  CHECK(trace_line(native.outcome) == trace_line(reference.outcome));
  CHECK(native.output == reference.output);
  const runtime::Machine& ours = *native.outcome.machine;
  const runtime::Machine& theirs = *reference.outcome.machine;
  if (native.outcome.registers_exact) CHECK(ours.registers() == theirs.registers());
  for (const isa::AddressRange segment : {ours.layout().data, ours.layout().stack}) {
    CHECK(std::ranges::equal(ours.memory.words(segment), theirs.memory.words(segment)));
  }
}

}  // namespace

isa::Program assemble_text(std::string_view source, const isa::Settings& settings) {
  frontend::Assembly assembly =
      frontend::assemble(MemoryFiles(source), {"main.asm"}, {.settings = settings});
  REQUIRE(assembly.program);
  return std::move(*assembly.program);
}

Compiled compile_and_compare(std::string_view source, const isa::Settings& settings) {
  constexpr uint64_t most_steps = 50'000'000;
  const isa::Program program = assemble_text(source, settings);
  const Compiled reference = run(program, nullptr, most_steps);
  const uint64_t steps = reference.outcome.steps;

  Compiled result;
  for (const backend::Options& options :
       {backend::Options::unoptimized(), backend::Options{.precise = true}, backend::Options()}) {
    CAPTURE(options.precise);
    CAPTURE(options.code.optimize);
    backend::PassStatistics passes;
    const backend::LoadedCode loaded(
        backend::compile(backend::translate(program, options, &passes), options.code));
    for (const uint64_t step : {steps / 3, steps - 1}) {
      CAPTURE(step);
      runtime::ReadyCode at_once(loaded.code());
      check_same(run(program, &at_once, step), run(program, nullptr, step));
      runtime::ReadyCode later(loaded.code(), step);
      check_same(run(program, &later, most_steps), reference);
    }
    runtime::ReadyCode code(loaded.code());
    result = run(program, &code, most_steps);
    result.passes = passes;
    check_same(result, reference);
    CHECK_MESSAGE(result.outcome.interpreted_steps < steps, "no compiled code ran");
  }
  return result;
}

}  // namespace marsc::test
