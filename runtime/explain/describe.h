// An Explanation as lines of text.
#pragma once

#include <string>
#include <string_view>

#include "isa/program.h"
#include "runtime/explain/explain.h"

namespace marsc::runtime {

std::string describe_fault(const isa::Program& program, const Explanation& fault, bool colour);

// `reason` is as in "stopped at the step limit of 10".
std::string describe_stop(const isa::Program& program, std::string_view reason,
                          const Explanation& stop, bool colour);

// As in "main.asm:12".
std::string place_of(const isa::Program& program, isa::SourceLine source);

}  // namespace marsc::runtime
