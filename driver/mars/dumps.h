// MARS's `dump` option.
#pragma once

#include <string>

#include "driver/mars/arguments.h"
#include "frontend/layout/listing.h"
#include "runtime/machine/machine.h"

namespace marsc::driver::mars {

struct DumpSource {
  const isa::Program& program;
  const frontend::Listing& listing;
  const runtime::Machine& machine;  // which has tracked writes
};

bool needs_listing(const Dump& dump);

// Gives the line that says why the dump was not written, or nothing.
std::string write_dump(const Dump& dump, const DumpSource& source);

}  // namespace marsc::driver::mars
