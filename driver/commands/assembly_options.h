// The assembly options, and loading a program by them.
#pragma once

#include "driver/commands/command_line.h"
#include "frontend/source/options.h"
#include "isa/program.h"

namespace marsc::driver {

po::options_description describe_assembly_options();

frontend::Options read_assembly_options(const po::variables_map& values);

// Obeys --sandbox and prints any warnings. After errors, prints them and throws Exit with status 2.
isa::Program load_program(const CommandLine& line);

}  // namespace marsc::driver
