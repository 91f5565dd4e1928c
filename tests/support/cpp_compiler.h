// Compiles C++ that marsc emitted, against the runtime library in the build tree.
#pragma once

#include "tests/support/process.h"

namespace marsc::test {

// `compiler` is the command with any options of its own. Warnings are errors.
Finished compile_cpp(std::vector<std::string> compiler, const std::string& source,
                     const std::string& binary);

}  // namespace marsc::test
