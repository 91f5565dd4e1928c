// The run options, for `marsc` and for built binaries.
#pragma once

#include "runtime/entry/options.h"
#include "runtime/hosts/process/options.h"

namespace marsc::runtime {

// All the run options but --display, which `marsc` already has among its assembly options.
OptionGroup describe_run_options();

// Also reads --display if `values` has it. Leaves `arguments` to the caller. Throws
// std::runtime_error for a bad value or key script.
RunOptions read_run_options(const OptionValues& values);

// Sets the options for unattended runs from MARSC_SANDBOX, MARSC_TIMEOUT, MARSC_MAX_OUTPUT and
// MARSC_REPORT, for a command line that has no room for them. Throws as above.
void read_environment(RunOptions& options);

}  // namespace marsc::runtime
