#include "driver/compare/bench_report.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "driver/compare/transcript.h"
#include "driver/compare/wording.h"

namespace marsc::driver {
namespace {

using Json = nlohmann::ordered_json;

struct Column {
  const char* title;
  const char* key;
  const Samples& samples;
};

std::vector<Column> columns_of(const BenchResults& results) {
  std::vector<Column> columns = {{"native", "native", results.native},
                                 {"interpreter", "interpreter", results.interpreter}};
  if (!results.mars.sorted().empty()) columns.push_back({"MARS", "mars", results.mars});
  return columns;
}

// To three figures or more.
std::string figure(double value) {
  if (value >= 100) return grouped(std::llround(value));
  return fmt::format("{:.{}f}", value, value >= 10 ? 1 : 2);
}

std::string duration(double seconds) {
  for (const char* unit : {"s", "ms", "us"}) {
    if (seconds >= 1) return fmt::format("{} {}", figure(seconds), unit);
    seconds *= 1000;
  }
  return figure(seconds) + " ns";
}

std::string rate(double count) {
  if (count >= 1e9) return figure(count / 1e9) + " billion";
  return count >= 1e6 ? figure(count / 1e6) + " million" : figure(count);
}

}  // namespace

void Samples::add(double seconds) {
  sorted_.insert(std::ranges::upper_bound(sorted_, seconds), seconds);
}

double Samples::median() const {
  return (sorted_[(sorted_.size() - 1) / 2] + sorted_[sorted_.size() / 2]) / 2;
}

std::string to_table(const BenchResults& results) {
  const auto frames = static_cast<double>(results.outcome.frames);
  const auto steps = static_cast<double>(results.outcome.steps);
  std::string text = fmt::format(
      "given:   {}\nran:     {}\nchecked: every engine does the same work\n\n{:<22}",
      results.scenario.describe(), describe_run(results.scenario.program, results.outcome), "");
  const std::vector<Column> columns = columns_of(results);
  for (const Column& column : columns) text += fmt::format("{:>15}", column.title);
  const auto row = [&](const char* title, const std::function<std::string(const Samples&)>& cell) {
    text += fmt::format("\n{:<22}", title);
    for (const Column& column : columns) text += fmt::format("{:>15}", cell(column.samples));
  };
  using S = const Samples&;
  if (frames > 0) {
    row("time a frame", [&](S s) { return duration(s.median() / frames); });
    row("frames a second", [&](S s) { return rate(frames / s.median()); });
  }
  row("instructions a second", [&](S s) { return rate(steps / s.median()); });
  row("time a run (median)", [](S s) { return duration(s.median()); });
  row("spread", [](S s) { return fmt::format("±{:.1f}%", 100 * s.spread()); });
  row("repeats", [](S s) { return grouped(s.sorted().size()); });
  row("time against native",
      [&](S s) { return figure(s.median() / results.native.median()) + "x"; });
  row("compile time",
      [&](S s) { return &s == &results.native ? duration(results.compiling.median()) : "-"; });
  text += '\n';

  if (results.interpreted_share >= 0.01) {
    text += fmt::format("\n{:.1f}% of the native run's steps were interpreted.\n",
                        100 * results.interpreted_share);
  }
  if (results.native.median() < 10 * results.fixed_cost) {
    text += fmt::format("\nThe run is too short to time well: {} of it goes on starting.\n",
                        duration(results.fixed_cost));
  }
  return text;
}

std::string to_json(const BenchResults& results) {
  const runtime::Outcome& outcome = results.outcome;
  const auto frames = static_cast<double>(outcome.frames);
  Json report = {{"seed", *results.scenario.options.seed},
                 {"ending", runtime::name_of(outcome.ending)},
                 {"frames", outcome.frames},
                 {"steps", outcome.steps},
                 {"interpreted_share", results.interpreted_share},
                 {"compile_seconds", results.compiling.median()},
                 {"fixed_cost_seconds", results.fixed_cost}};
  for (const Column& column : columns_of(results)) {
    const double seconds = column.samples.median();
    report["engines"][column.key] = {
        {"seconds", seconds},
        {"spread", column.samples.spread()},
        {"samples", column.samples.sorted()},
        {"seconds_per_frame", frames > 0 ? Json(seconds / frames) : Json()},
        {"frames_per_second", frames > 0 ? Json(frames / seconds) : Json()},
        {"instructions_per_second", static_cast<double>(outcome.steps) / seconds},
        {"time_against_native", seconds / results.native.median()}};
  }
  return report.dump(2) + '\n';
}

}  // namespace marsc::driver
