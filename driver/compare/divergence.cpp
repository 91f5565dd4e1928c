// Compiled code can stop only where it tests its deadline, so bisecting on the step limit gives a
// stretch of steps: before it the engines agree, and after it they do not. A second bisection, of
// the interpreter alone, finds the instruction that made the first of the differing values.
#include "driver/compare/divergence.h"

#include <algorithm>

#include "driver/compare/wording.h"
#include "runtime/explain/describe.h"
#include "support/printable.h"

namespace marsc::driver {
namespace {

Transcript run_to(const Scenario& scenario, uint64_t steps,
                  const abi::CompiledCode* code = nullptr) {
  runtime::RunOptions options = scenario.run_options();
  options.max_steps = steps;
  return transcribe(scenario.program, options, code);
}

// A step at which `holds` turns true, given that it is false at `before` and true at `after`.
uint64_t bisect(uint64_t before, uint64_t after, const std::function<bool(uint64_t)>& holds) {
  while (after - before > 1) {
    const uint64_t middle = before + (after - before) / 2;
    (holds(middle) ? after : before) = middle;
  }
  return after;
}

Divergence place(const Scenario& scenario, const Difference& difference, uint64_t first_step,
                 uint64_t last_step) {
  const Transcript before = run_to(scenario, first_step - 1);
  return {difference, first_step, last_step, before.frames.size() + 1, before.pc};
}

// Finds the first of the expected values to be produced after step `start`, if any is by `end`.
std::optional<Divergence> find_producer(const Scenario& scenario, std::vector<Difference> suspects,
                                        uint64_t start, uint64_t end) {
  const Transcript at_start = run_to(scenario, start);
  std::erase_if(suspects, [&](const Difference& suspect) {
    return !suspect.is_produced_by || suspect.is_produced_by(at_start);
  });
  const auto produced_by = [&](uint64_t step) {
    const Transcript part = run_to(scenario, step);
    return std::ranges::find_if(suspects, [&](const auto& s) { return s.is_produced_by(part); });
  };
  const auto any_produced = [&](uint64_t step) { return produced_by(step) != suspects.end(); };
  if (!any_produced(end)) return std::nullopt;
  const uint64_t step = bisect(start, end, any_produced);
  return place(scenario, *produced_by(step), step, step);
}

std::string show_source(const isa::Program& program, isa::SourceLine source) {
  return fmt::format("{}:\n  {:>6} | {}\n", runtime::place_of(program, source), source.line,
                     printable_line(program.line_text(source)));
}

}  // namespace

std::optional<Divergence> find_divergence(const Scenario& scenario, abi::CompiledCode code,
                                          uint64_t steps) {
  // With no slack the code runs on past the limit, rather than leave its last steps to the
  // interpreter, which would blur them. Interrupts need the slack to come on time.
  if (!scenario.program.has_handler()) code.slack = 0;
  struct Stop {
    uint64_t steps;
    std::vector<Difference> differences;
  };
  const auto stop_at = [&](uint64_t limit) -> Stop {
    const Transcript actual = run_to(scenario, limit, &code);
    const Transcript expected = run_to(scenario, std::max(limit, actual.steps));
    return {expected.steps, find_differences(scenario.program, expected, actual)};
  };
  const auto differs = [&](uint64_t limit) { return !stop_at(limit).differences.empty(); };

  // Short runs first: they are cheap, and a difference may come and go.
  uint64_t good_limit = 0;
  uint64_t bad_limit = 1;
  for (; !differs(bad_limit); bad_limit = std::min(bad_limit * 4, steps + 1)) {
    if (bad_limit > steps) return std::nullopt;
    good_limit = bad_limit;
  }
  bad_limit = bisect(good_limit, bad_limit, differs);
  const Stop bad = stop_at(bad_limit);
  const uint64_t end = std::max<uint64_t>(bad.steps, 1);
  const uint64_t start = std::min(stop_at(bad_limit - 1).steps, end - 1);

  // If the paths have parted, other differences only follow from that.
  const Difference& first = bad.differences.front();
  const bool parted = std::ranges::any_of(bad.differences, [](const Difference& difference) {
    return difference.kind == Difference::Kind::Ending;
  });
  if (auto blamed = find_producer(scenario, bad.differences, start, end)) return blamed;
  // A loop's fast copy runs whole or not at all, so its fault shows only once all of it fits.
  if (!parted) {
    if (auto blamed = find_producer(scenario, bad.differences, 0, end)) return blamed;
  }
  return place(scenario, first, start + 1, end);
}

Divergence find_origin(const Scenario& scenario, const Difference& difference, uint64_t steps) {
  steps = std::max<uint64_t>(steps, 1);
  if (auto blamed = find_producer(scenario, {difference}, 0, steps)) return *blamed;
  return place(scenario, difference, steps, steps);
}

std::string describe(const isa::Program& program, const Divergence& divergence,
                     std::string_view engine) {
  const bool is_exact = divergence.first_step == divergence.last_step;
  std::string text =
      is_exact ? "It arises at step " + grouped(divergence.first_step)
               : fmt::format("It arises in steps {} to {}", grouped(divergence.first_step),
                             grouped(divergence.last_step));
  text += fmt::format(", in frame {}, {} ", grouped(divergence.frame), is_exact ? "at" : "from");
  if (const isa::Statement* statement = program.statement_at(divergence.pc)) {
    text += show_source(program, statement->source);
    if (statement->macro_call.line != 0) {
      text += "in the macro used at " + show_source(program, statement->macro_call);
    }
  } else {
    text += fmt::format("{:#010x}:\n", divergence.pc);
  }
  return text + describe(divergence.difference, engine);
}

}  // namespace marsc::driver
