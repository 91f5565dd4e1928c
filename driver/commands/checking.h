// The options of the checks, and their findings on the terminal.
#pragma once

#include <span>

#include "driver/commands/command_line.h"
#include "inspect/checks/checker.h"
#include "runtime/record/outcome.h"

namespace marsc::driver {

// --check and --ignore.
OptionGroup describe_check_options();
runtime::Option describe_ignore_option();

// Throws std::runtime_error for a kind that does not exist.
inspect::MistakeSet read_ignored(const OptionValues& values);

std::vector<runtime::ReportedFinding> as_reported(std::span<const inspect::Finding> findings);
void print_findings(const isa::Program& program, std::span<const inspect::Finding> findings);

}  // namespace marsc::driver
