// Brings source files in from the file system.
#pragma once

#include <string>

#include "frontend/context.h"

namespace marsc::frontend {

// Reads a file, pipe or device that the user named, and gives its index in `context.sources`.
uint32_t read_source(Context& context, const std::string& path);

// The path that MARS makes of the name in an `.include` on `line`.
std::string include_path(const Context& context, const Line& line, std::string_view quoted_name);

// Reads that path, or what it would name on Windows, if the options allow.
uint32_t read_include(Context& context, const Line& line, std::string_view quoted_name);

}  // namespace marsc::frontend
