// Small things that Linux and Node do differently.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace marsc::runtime {

// A file's name as a program gives it, in the form that std::filesystem takes: on Windows it may
// have backslashes and a drive.
std::string with_slashes(const std::string& name);

// Runs a command from the PATH in a UTF-8 locale, with both its outputs going to `log`. Tells
// whether it succeeded. Throws std::system_error if it cannot start.
bool run_program(std::vector<std::string> command, const std::filesystem::path& input,
                 const std::filesystem::path& log);

}  // namespace marsc::runtime
