// An Outcome as JSON, for scripts (--report).
#pragma once

#include <string>

#include "isa/program.h"
#include "runtime/record/outcome.h"

namespace marsc::runtime {

std::string json_report(const isa::Program& program, const Outcome& outcome);

}  // namespace marsc::runtime
