#include "driver/commands/checking.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/printable.h"

namespace marsc::driver {
namespace {

std::string list_kinds() {
  std::string list;
  for (const std::string_view name : inspect::mistake_names) {
    list += fmt::format("{}{}", list.empty() ? "" : ", ", name);
  }
  return list;
}

}  // namespace

runtime::Option describe_ignore_option() {
  return {.name = "ignore",
          .value_name = "KIND,...",
          .help = "do not report these kinds of mistake: " + list_kinds(),
          .repeats = true};
}

OptionGroup describe_check_options() {
  return {"Checking",
          {{"check", nullptr,
            "watch for mistakes with registers, the stack, arrays and the display, and stop an "
            "endless loop"},
           describe_ignore_option()}};
}

inspect::MistakeSet read_ignored(const OptionValues& values) {
  inspect::MistakeSet ignored;
  for (const std::string& list : values.all("ignore")) {
    for (size_t start = 0; start <= list.size();) {
      const std::string name = list.substr(start, list.find(',', start) - start);
      const std::optional<inspect::Mistake> kind = inspect::find_mistake(name);
      if (!kind) {
        throw std::runtime_error(fmt::format("--ignore takes kinds of mistake, not '{}': {}",
                                             printable_line(name), list_kinds()));
      }
      ignored[static_cast<size_t>(*kind)] = true;
      start += name.size() + 1;
    }
  }
  return ignored;
}

std::vector<runtime::ReportedFinding> as_reported(std::span<const inspect::Finding> findings) {
  std::vector<runtime::ReportedFinding> reported;
  for (const inspect::Finding& finding : findings) {
    reported.push_back({std::string(name_of(finding.kind)), finding.line(), finding.message});
  }
  return reported;
}

void print_findings(const isa::Program& program, std::span<const inspect::Finding> findings) {
  std::vector<frontend::Diagnostic> diagnostics;
  for (const inspect::Finding& finding : findings) {
    diagnostics.push_back(inspect::to_diagnostic(program, finding));
  }
  print_diagnostics(diagnostics);
}

}  // namespace marsc::driver
