// Which engine did the work of a run, so that no comparison passes by interpreting twice.
#pragma once

#include <cstdint>
#include <string>

namespace marsc::test {

// Each takes what `--report` wrote.
uint64_t compiled_steps(const std::string& report);
double compiled_share(const std::string& report);

// The fields that are the same on every engine.
std::string without_engine(const std::string& report);

}  // namespace marsc::test
