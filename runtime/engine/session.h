// The parts of one run, in the order in which they depend on each other.
#pragma once

#include <memory>
#include <optional>

#include "isa/program.h"
#include "runtime/devices/bitmap.h"
#include "runtime/devices/clock.h"
#include "runtime/devices/devices.h"
#include "runtime/devices/key_queue.h"
#include "runtime/engine/interpreter.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/camera.h"
#include "runtime/live/stage.h"
#include "runtime/machine/machine.h"
#include "runtime/record/outcome.h"
#include "runtime/syscalls/syscalls.h"

namespace marsc::runtime {

struct Session {
  Session(const isa::Program& program, const RunOptions& options, Machine& machine,
          Outcome& outcome);

  const isa::Program& program;
  const RunOptions& options;
  Machine& machine;
  Outcome& outcome;

  Clock clock;
  std::optional<int64_t> seed;
  Supervisor supervisor;
  Output output;
  KeyQueue keys;
  Bitmap bitmap;
  Camera camera;
  Stage stage;
  Input input;
  FileSystem files;
  Devices devices;
  Syscalls syscalls;
  Interpreter interpreter;
};

}  // namespace marsc::runtime
