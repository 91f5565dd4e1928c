#include "tests/support/report.h"

#include <nlohmann/json.hpp>

namespace marsc::test {

uint64_t compiled_steps(const std::string& report) {
  const nlohmann::json fields = nlohmann::json::parse(report);
  return fields.at("steps").get<uint64_t>() - fields.at("interpreted_steps").get<uint64_t>();
}

double compiled_share(const std::string& report) {
  return 1 - nlohmann::json::parse(report).at("interpreted_share").get<double>();
}

std::string without_engine(const std::string& report) {
  nlohmann::json fields = nlohmann::json::parse(report);
  for (const char* name : {"interpreted_steps", "interpreted_share", "seconds"}) fields.erase(name);
  return fields.dump();
}

}  // namespace marsc::test
