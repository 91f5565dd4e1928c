// The assembly options.
#pragma once

#include "frontend/source/options.h"
#include "runtime/entry/options.h"

namespace marsc::driver {

using runtime::OptionGroup;
using runtime::OptionValues;

OptionGroup describe_assembly_options();

frontend::Options read_assembly_options(const OptionValues& values);

}  // namespace marsc::driver
