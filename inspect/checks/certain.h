// The mistakes that the text alone shows: each happens whenever the run gets there.
#pragma once

#include <vector>

#include "inspect/checks/finding.h"

namespace marsc::inspect {

// In the order of the text. The program needs its source index, as for a Checker.
std::vector<Finding> find_certain_mistakes(const isa::Program& program, MistakeSet ignored = {});

}  // namespace marsc::inspect
