// The parts of one run, in the order in which they depend on each other.
#pragma once

#include <memory>
#include <optional>

#include "isa/program.h"
#include "runtime/bitmap.h"
#include "runtime/camera.h"
#include "runtime/clock.h"
#include "runtime/devices.h"
#include "runtime/interpreter.h"
#include "runtime/key_queue.h"
#include "runtime/machine.h"
#include "runtime/options.h"
#include "runtime/outcome.h"
#include "runtime/output.h"
#include "runtime/stage.h"
#include "runtime/supervisor.h"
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
