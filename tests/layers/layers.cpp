#include "tests/layers/layers.h"

#include <doctest/doctest.h>

#include <algorithm>

#include <ranges>

#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

// A row may name only rows above it.
std::vector<Layer> read_layers() {
  std::vector<Layer> layers;
  for (const std::string& line : split(read_file(source_path("docs/architecture.md")), '\n')) {
    const std::vector<std::string> cells = split(line, '|');
    if (cells.size() < 5 || !line.starts_with("| `") || !cells[1].ends_with("/` ")) continue;
    Layer layer{split(cells[1], '`')[1], cells[4].find("yes") != std::string::npos, {}};
    layer.may_use.insert(layer.folder);
    const std::vector<std::string> pieces = split(cells[3], '`');
    for (size_t quoted = 1; quoted < pieces.size(); quoted += 2) {
      const auto lower = std::ranges::find(layers, pieces[quoted] + '/', &Layer::folder);
      REQUIRE_MESSAGE(lower != layers.end(), line);
      REQUIRE_MESSAGE((lower->is_core || !layer.is_core), line);
      layer.may_use.insert(lower->may_use.begin(), lower->may_use.end());
    }
    layers.push_back(layer);
  }
  return layers;
}

}  // namespace

const Layer* layer_of(std::string_view path) {
  static const std::vector<Layer> layers = read_layers();
  const Layer* best = nullptr;
  for (const Layer& layer : layers) {
    const bool is_closer = best == nullptr || layer.folder.size() > best->folder.size();
    if (is_closer && path.starts_with(layer.folder)) best = &layer;
  }
  return best;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

}  // namespace marsc::test
