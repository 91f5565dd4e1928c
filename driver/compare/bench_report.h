// The results of `marsc bench`, for a person and for a script.
#pragma once

#include <string>
#include <vector>

#include "driver/compare/scenario.h"
#include "runtime/record/outcome.h"

namespace marsc::driver {

// Times of the same work, in seconds.
class Samples {
 public:
  void add(double seconds);
  const std::vector<double>& sorted() const { return sorted_; }
  double median() const;
  // Half the range, as a share of the median.
  double spread() const { return (sorted_.back() - sorted_.front()) / 2 / median(); }

 private:
  std::vector<double> sorted_;
};

struct BenchResults {
  const Scenario& scenario;
  const runtime::Outcome& outcome;  // of the work that every engine did
  double interpreted_share = 0;     // of the native run
  double fixed_cost = 0;            // of starting a run, which its time includes
  Samples compiling = {};
  Samples native = {};
  Samples interpreter = {};
  Samples mars = {};  // may be empty
};

std::string to_table(const BenchResults& results);
std::string to_json(const BenchResults& results);

}  // namespace marsc::driver
