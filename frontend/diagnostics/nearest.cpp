#include "frontend/diagnostics/nearest.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "support/unicode.h"

namespace marsc::frontend {
namespace {

constexpr size_t longest_compared = 48;
constexpr size_t edit_cost = 2;  // a difference of letter case alone costs 1

// Insertions, deletions, replacements and swaps of neighbours, ignoring letter case.
size_t edit_distance(std::string_view a, std::string_view b) {
  using Row = std::array<uint8_t, longest_compared + 1>;
  Row before{};
  Row above{};
  Row row{};
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before = std::exchange(above, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const int replace = to_lower(a[i - 1]) == to_lower(b[j - 1]) ? 0 : 1;
      int best = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, before[j - 2] + 1);
      }
      row[j] = best;
    }
  }
  return row[b.size()];
}

}  // namespace

std::string did_you_mean(std::string_view word) { return fmt::format("did you mean '{}'?", word); }

Nearest::Nearest(std::string_view word)
    : word_(word), best_cost_(edit_cost * std::clamp<size_t>(word.size() / 3, 1, 3) + 1) {}

void Nearest::consider(std::string_view known) {
  const size_t longer = std::max(word_.size(), known.size());
  const size_t shorter = std::min(word_.size(), known.size());
  if (longer > longest_compared || edit_cost * (longer - shorter) >= best_cost_) return;
  const size_t distance = edit_distance(word_, known);
  const size_t cost = std::max<size_t>(edit_cost * distance, 1);
  if (distance < shorter && cost < best_cost_ && known != word_) {
    best_ = known;
    best_cost_ = cost;
  }
}

std::string Nearest::hint() const {
  if (best_.empty()) return {};
  return did_you_mean(best_) + (best_cost_ < edit_cost ? " Letter case matters" : "");
}

}  // namespace marsc::frontend
