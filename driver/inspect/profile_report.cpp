#include "driver/inspect/profile_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "driver/compare/transcript.h"
#include "driver/compare/wording.h"
#include "runtime/devices/clock.h"
#include "support/java_numbers.h"
#include "support/printable.h"

namespace marsc::driver {
namespace {

using inspect::Profile;

std::string share(uint64_t part, uint64_t whole) {
  return fmt::format("{:5.1f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string describe_frames(const Profile& profile) {
  const Profile::Frames& frames = profile.frames;
  const auto in_ms = [](uint64_t steps) {
    return static_cast<double>(steps) / runtime::steps_per_ms;
  };
  if (frames.count == 0) {
    return fmt::format("It never sleeps, so it has no frames. MARS would take about {:.1f} s.\n",
                       in_ms(profile.steps) / 1000);
  }
  const double work_ms = in_ms(frames.median_steps);
  const auto sleep_ms = static_cast<double>(frames.median_sleep_ms);
  std::string text = fmt::format(
      "A frame takes {} (the median); the longest, frame {}, takes {}.\n"
      "In MARS, at about a million steps a second, that is {:.1f} ms of work to {} ms of sleep:\n"
      "{:.1f} frames a second",
      counted(frames.median_steps, "step"), frames.longest, grouped(frames.most_steps), work_ms,
      frames.median_sleep_ms, 1000 / (work_ms + sleep_ms));
  if (sleep_ms > 0)
    text += fmt::format(", where the sleep alone would give {:.1f}", 1000 / sleep_ms);
  return text + ".\n";
}

std::string more_rows(size_t all, size_t rows) {
  return all > rows ? fmt::format("... and {} more; --top N shows them\n", all - rows) : "";
}

std::string routine_table(const Profile& profile, size_t rows) {
  const uint64_t frames = profile.frames.count;
  const auto row = [&](const auto&... cells) {
    return fmt::format("{:>13} {:>6} {:>13} {:>6} {:>11}{}  {}\n", cells...);
  };
  std::string text =
      row("self", "", "total", "", "calls", frames > 0 ? " total/frame" : "", "routine");
  for (size_t i = 0; i < std::min(rows, profile.routines.size()); ++i) {
    const Profile::Routine& routine = profile.routines[i];
    const std::string a_frame =
        frames > 0 ? fmt::format("{:>12}", grouped((routine.total + frames / 2) / frames)) : "";
    text += row(grouped(routine.self), share(routine.self, profile.steps), grouped(routine.total),
                share(routine.total, profile.steps), grouped(routine.calls), a_frame,
                printable_line(routine.name));
  }
  return text + more_rows(profile.routines.size(), rows);
}

std::string line_table(const isa::Program& program, const Profile& profile, size_t rows) {
  constexpr size_t longest_quote = 60;
  std::vector<Profile::Line> lines = profile.lines;
  std::erase_if(lines, [](const Profile::Line& line) { return line.steps == 0; });
  std::ranges::stable_sort(lines, std::greater(), &Profile::Line::steps);
  std::vector<std::string> places;
  size_t width = 0;
  for (size_t i = 0; i < std::min(rows, lines.size()); ++i) {
    const isa::SourceLine source = lines[i].source;
    places.push_back(
        fmt::format("{}:{}", printable_line(program.files[source.file].path), source.line));
    width = std::max(width, places.back().size());
  }
  std::string text = fmt::format("{:>13} {:>6}  line\n", "steps", "");
  for (size_t i = 0; i < places.size(); ++i) {
    const std::string_view quote = java::trim(program.line_text(lines[i].source));
    text += fmt::format("{:>13} {}  {:<{}}  {}\n", grouped(lines[i].steps),
                        share(lines[i].steps, profile.steps), places[i], width,
                        printable_line(quote.substr(0, longest_quote)));
  }
  return text + more_rows(lines.size(), rows);
}

// As ranges, which reach over the lines between that hold no instruction.
std::string idle_lines(const isa::Program& program, const Profile& profile) {
  const std::vector<Profile::Line>& lines = profile.lines;
  std::string text;
  size_t count = 0;
  std::optional<uint32_t> file;
  for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    if (lines[first].steps != 0) continue;
    const isa::SourceLine start = lines[first].source;
    while (last + 1 < lines.size() && lines[last + 1].steps == 0 &&
           lines[last + 1].source.file == start.file) {
      ++last;
    }
    text += std::exchange(file, start.file) == start.file
                ? ", "
                : fmt::format("\n  {}: ", printable_line(program.files[start.file].path));
    text += std::to_string(start.line);
    if (last > first) text += fmt::format("-{}", lines[last].source.line);
    count += last - first + 1;
  }
  if (count == 0) return "Every line ran.\n";
  return fmt::format("{} of {} never ran:{}\n", grouped(count), counted(lines.size(), "line"),
                     text);
}

}  // namespace

std::string to_tables(const ProfileResults& results, size_t rows) {
  const isa::Program& program = results.scenario.program;
  const Profile& profile = results.profile;
  std::string heading = fmt::format("Ran {},\nwith {}.\n", describe_run(program, results.outcome),
                                    results.scenario.describe());
  if (profile.steps == 0) return heading;
  return fmt::format("{}\n{}\n{}\n{}\n{}", heading, describe_frames(profile),
                     routine_table(profile, rows), line_table(program, profile, rows),
                     idle_lines(program, profile));
}

std::string to_json(const ProfileResults& results) {
  using Json = nlohmann::ordered_json;
  const Profile& profile = results.profile;
  Json functions = Json::array();
  for (const Profile::Routine& routine : profile.routines) {
    functions.push_back({{"name", routine.name},
                         {"calls", routine.calls},
                         {"self", routine.self},
                         {"total", routine.total}});
  }
  Json lines = Json::array();
  for (const Profile::Line& line : profile.lines) {
    lines.push_back({{"file", results.scenario.program.files[line.source.file].path},
                     {"line", line.source.line},
                     {"steps", line.steps}});
  }
  const Json report = {{"steps", profile.steps},
                       {"ending", runtime::name_of(results.outcome.ending)},
                       {"frames", profile.frames.count},
                       {"median_frame_steps", profile.frames.median_steps},
                       {"longest_frame_steps", profile.frames.most_steps},
                       {"functions", std::move(functions)},
                       {"lines", std::move(lines)}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace marsc::driver
