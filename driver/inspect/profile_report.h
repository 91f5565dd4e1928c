// A profile for a person, and for a script.
#pragma once

#include <string>

#include "driver/compare/scenario.h"
#include "inspect/profile/profile.h"
#include "runtime/record/outcome.h"

namespace marsc::driver {

struct ProfileResults {
  const Scenario& scenario;
  const runtime::Outcome& outcome;
  const inspect::Profile& profile;
};

// With at most so many routines, and as many lines.
std::string to_tables(const ProfileResults& results, size_t rows);
std::string to_json(const ProfileResults& results);

}  // namespace marsc::driver
