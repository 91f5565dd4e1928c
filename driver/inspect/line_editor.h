// A line from the person at the terminal, with editing and history. `native/` and `node/` each
// have one.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marsc::driver {

struct LineRequest {
  std::string prompt;
  // Called every few milliseconds while no key comes. False gives up the line.
  std::function<bool()> attend;
  // The ways to go on from this much of a line.
  std::function<std::vector<std::string>(std::string_view)> completions;

  // What Tab adds: as much as all of those agree on.
  std::string completion(std::string_view line) const {
    const std::vector<std::string> ways = completions(line);
    std::string common = ways.empty() ? "" : ways.front() + ' ';
    for (const std::string& way : ways) {
      while (!(way + ' ').starts_with(common)) common.pop_back();
    }
    return common;
  }
};

// Without its line end. Nothing at the end of input, or if it was given up.
std::optional<std::string> edit_line(const LineRequest& request);

}  // namespace marsc::driver
