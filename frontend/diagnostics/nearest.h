// Suggestions for misspelt words.
#pragma once

#include <string>
#include <string_view>

namespace marsc::frontend {

std::string did_you_mean(std::string_view word);

// Finds the known word that a wrong one is most likely a slip for.
class Nearest {
 public:
  explicit Nearest(std::string_view word);

  void consider(std::string_view known);
  std::string hint() const;

 private:
  std::string_view word_;
  std::string best_;
  size_t best_cost_;
};

}  // namespace marsc::frontend
