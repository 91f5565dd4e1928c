// Runs a program in this process, with its streams, files, screens and signals.
#pragma once

#include <marsc/abi.h>

#include <memory>

#include "isa/program.h"
#include "runtime/engine/code_source.h"
#include "runtime/hosts/process/options.h"
#include "runtime/record/outcome.h"

namespace marsc::runtime {

// With no `code`, and for a self-modifying program, only interprets. May be called any number of
// times. Throws std::runtime_error if the options cannot be honoured, which is a usage error.
Outcome run(const isa::Program& program, const RunOptions& options, CodeSource* code = nullptr);

// Prints `describe_ending` and --stats on standard error, writes --report, keeps a window up until
// a key is pressed, and gives the exit status. After a Signal it ends the process by that signal.
// With `as_mars`, it leaves faults and the step limit for the caller to tell in MARS's words.
int conclude(const isa::Program& program, const RunOptions& options, const Outcome& outcome);

// Enforces --timeout on work that cannot be interrupted, such as compiling before a run. If the
// time is up while this exists, it concludes as `run` would have and ends the process.
class TimeoutGuard {
 public:
  explicit TimeoutGuard(const RunOptions& options);
  ~TimeoutGuard();

 private:
  struct Watch;
  std::unique_ptr<Watch> watch_;
};

// The whole `main` of a built binary.
int run_main(int argc, char** argv, const isa::Program& program, CodeSource& code,
             bool under_debugger = false);

}  // namespace marsc::runtime
