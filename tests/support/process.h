// Runs a command as a user would, and collects what it printed.
#pragma once

#include <string>
#include <vector>

namespace marsc::test {

struct Launch {
  std::string input = {};
  std::string folder = ".";                   // the working directory
  std::vector<std::string> environment = {};  // added NAME=VALUE settings
};

struct Finished {
  int status = 0;  // 128 + n if signal n ended it
  std::string out;
  std::string err;
};

// No desktop is visible to the command unless `launch` names one. Standard output is a pipe.
Finished run_process(const std::vector<std::string>& command, const Launch& launch = {});
// Where this is set, `run_marsc` runs it in place of the native command.
const char* node_command();
Finished run_marsc(std::vector<std::string> arguments, const Launch& launch = {});

}  // namespace marsc::test
