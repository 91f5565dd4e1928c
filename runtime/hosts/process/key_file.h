// A key script from the disk.
#pragma once

#include <string>

#include "runtime/record/key_script.h"

namespace marsc::runtime {

// Throws std::runtime_error, with the file's name.
KeyScript read_key_script(const std::string& path);

}  // namespace marsc::runtime
