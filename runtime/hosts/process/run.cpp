// Puts a session together, runs it and finishes its outputs.
#include "runtime/hosts/process/run.h"

#include <fmt/core.h>

#include <filesystem>
#include <random>
#include <stdexcept>

#include "runtime/engine/dispatcher.h"
#include "runtime/engine/session.h"
#include "runtime/os/output_file.h"

namespace marsc::runtime {
namespace {

bool uses_virtual_clock(const RunOptions& options) {
  const bool records = !options.record_keys.empty();
  if (records && options.clock == ClockKind::Real) {
    throw std::runtime_error("--record-keys needs the virtual clock; leave out --clock real");
  }
  return options.clock ? options.clock == ClockKind::Virtual : records || options.keys;
}

std::optional<int64_t> choose_seed(const RunOptions& options, const Clock& clock) {
  if (options.seed) return options.seed;
  if (options.keys && options.keys->seed) return options.keys->seed;
  if (!options.record_keys.empty() && !options.keys) return std::random_device()();
  return clock.is_virtual() ? std::optional<int64_t>(0) : std::nullopt;
}

Devices::Wiring choose_wiring(const isa::Program& program, const RunOptions& options) {
  if (options.as_mars) return Devices::Wiring::Disconnected;
  return program.has_handler() ? Devices::Wiring::Interrupting : Devices::Wiring::Polled;
}

void check_outputs(const isa::Program& program, const RunOptions& options) {
  std::vector<std::filesystem::path> seen;
  for (const std::string* output :
       {&options.trace, &options.record_keys, &options.screenshot, &options.gif, &options.report}) {
    if (output->empty()) continue;
    std::vector<std::string> inputs = options.inputs;
    for (const isa::SourceFile& source : program.files) inputs.push_back(source.path);
    refuse_to_overwrite(*output, inputs);

    std::error_code error;
    const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(*output), error);
    if (!error && !output->starts_with("/dev/") && std::ranges::count(seen, path) != 0) {
      throw std::runtime_error(fmt::format("'{}' is named as two different outputs", *output));
    }
    seen.push_back(path);
  }
  // The report is written last of all, so find out now whether it can be.
  std::error_code error;
  if (!options.report.empty() && !std::filesystem::is_fifo(options.report, error)) {
    const OutputFile trial(options.report);
  }
}

void check_display(Session& session) {
  const isa::Display& display = session.bitmap.display();
  const uint32_t valid = session.bitmap.valid_units();
  const bool stated = session.options.display || !session.program.display_origin.empty();
  if (valid == display.units() || !stated) return;
  const std::string name = isa::to_string(display);
  if (valid == 0 && session.options.display) {
    throw std::runtime_error(fmt::format("the display {} lies outside the program's memory", name));
  }
  session.output.note(
      fmt::format("the display {} reaches past valid memory, so {} of its {} units will stay black",
                  name, display.units() - valid, display.units()));
}

std::string recording_of(const Session& session) {
  KeyScript script{.presses = session.keys.all(),
                   .interrupts = session.keys.interrupts() && session.devices.can_interrupt(),
                   .seed = session.seed,
                   .answers = session.input.answers()};
  if (!by_program(session.outcome.ending)) script.stop_step = session.machine.steps;
  return "# A recorded session. Replay it with --keys.\n" + to_string(script);
}

}  // namespace

Session::Session(const isa::Program& program, const RunOptions& options, Machine& machine,
                 Outcome& outcome)
    : program(program),
      options(options),
      machine(machine),
      outcome(outcome),
      clock(uses_virtual_clock(options)),
      seed(choose_seed(options, clock)),
      supervisor(machine, options, outcome),
      output(options, supervisor),
      keys(options.keys),
      bitmap(machine.memory, outcome.display),
      camera(program, options, machine, supervisor, clock, bitmap, outcome),
      stage(program, options, machine, supervisor, clock, keys, output, bitmap),
      input(options, supervisor, output, stage),
      files(program, options, supervisor, output, outcome.files),
      devices(choose_wiring(program, options), machine, supervisor, clock, keys, output, stage),
      syscalls(machine, supervisor, clock, output, input, files, stage, camera, seed),
      interpreter(machine, supervisor, devices, syscalls) {}

Outcome run(const isa::Program& program, const RunOptions& options, CodeSource* code) {
  check_outputs(program, options);
  const auto machine = std::make_shared<Machine>(program, options.track_writes);
  machine->store_arguments(options.arguments);
  if (options.on_start) options.on_start(*machine);
  Outcome outcome;
  outcome.machine = machine;
  outcome.display = options.display.value_or(program.display);

  Session session(program, options, *machine, outcome);
  std::optional<OutputFile> recording;
  if (!options.record_keys.empty()) recording.emplace(options.record_keys);
  check_display(session);
  session.bitmap.hide_assembled_data(program);
  session.stage.start();

  const Instant start = now();
  dispatch(session, code);
  outcome.seconds = std::chrono::duration<double>(now() - start).count();
  outcome.steps = machine->steps;

  session.output.flush();
  session.camera.finish();
  if (recording) {
    session.supervisor.try_writing([&] {
      recording->write(recording_of(session));
      recording->commit();
    });
  }
  outcome.window = session.stage.finish(outcome.ending);
  outcome.line_unfinished = session.output.line_unfinished();
  return outcome;
}

}  // namespace marsc::runtime
