// The run options as Boost.Program_options describes them, for `marsc` and for built binaries.
#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <string>
#include <vector>

#include "runtime/hosts/process/options.h"

namespace marsc::runtime {

// Throws boost::program_options::error, also where an option would take the next one as its value.
boost::program_options::parsed_options parse_options(
    const std::vector<std::string>& words,
    const boost::program_options::options_description& description);

// All the run options but --display, which `marsc` already has among its assembly options.
boost::program_options::options_description describe_run_options();

// Also reads --display, as a string, if `values` has it. Leaves `arguments` to the caller. Throws
// std::runtime_error for a bad value or key script.
RunOptions read_run_options(const boost::program_options::variables_map& values);

// Sets the options for unattended runs from MARSC_SANDBOX, MARSC_TIMEOUT, MARSC_MAX_OUTPUT and
// MARSC_REPORT, for a command line that has no room for them. Throws as above.
void read_environment(RunOptions& options);

}  // namespace marsc::runtime
