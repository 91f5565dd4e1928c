// The table of folders in docs/architecture.md, which the tests hold the code to.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace marsc::test {

struct Layer {
  std::string folder;  // ends in a slash
  bool is_core = false;
  std::set<std::string> may_use;  // itself, and all that it reaches through others
};

// The row with the longest folder that holds this path, which starts from the project's root. Null
// if there is none.
const Layer* layer_of(std::string_view path);

std::vector<std::string> split(std::string_view text, char separator);

}  // namespace marsc::test
