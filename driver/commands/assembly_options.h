// The assembly options.
#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>

#include "frontend/source/options.h"

namespace marsc::driver {

namespace po = boost::program_options;

po::options_description describe_assembly_options();

frontend::Options read_assembly_options(const po::variables_map& values);

}  // namespace marsc::driver
