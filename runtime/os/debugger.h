#pragma once

#include <fstream>
#include <string>

namespace marsc::runtime {

inline bool is_being_debugged() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

}  // namespace marsc::runtime
