// Boost.Program_options, set up in the same way for every subcommand.
#include "driver/commands/command_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "driver/disk_files.h"
#include "frontend/assemble.h"
#include "frontend/diagnostics/nearest.h"
#include "frontend/diagnostics/render.h"
#include "runtime/entry/command_line.h"

namespace marsc::driver {
namespace {

[[noreturn]] void refuse(const Usage& usage, std::string_view reason) {
  throw std::runtime_error(
      fmt::format("{}\nUsage: marsc {} {}\n'marsc {} --help' lists the options.", reason,
                  usage.name, usage.synopsis, usage.name));
}

std::string unknown_option(const std::string& word, const po::options_description& options) {
  const std::string name = word.substr(0, word.find('='));
  frontend::Nearest nearest(name);
  for (const auto& option : options.options()) nearest.consider("--" + option->long_name());
  return fmt::format("unknown option '{}'{}{}", name, nearest.hint().empty() ? "" : "; ",
                     nearest.hint());
}

CommandLine parse(const Arguments& arguments, const po::options_description& options) {
  const po::parsed_options parsed = runtime::parse_options(arguments, options);
  CommandLine line;
  po::store(parsed, line.values);
  line.sources = po::collect_unrecognized(parsed.options, po::include_positional);
  return line;
}

frontend::Colour colour_of_errors() {
  const bool wanted = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return wanted ? frontend::Colour::On : frontend::Colour::Off;
}

}  // namespace

CommandLine parse_command_line(const Arguments& arguments, const Usage& usage,
                               std::initializer_list<po::options_description> groups) {
  po::options_description options(100);
  options.add_options()("help,h", "show this help");
  for (const po::options_description& group : groups) options.add(group);
  options.add(describe_assembly_options());

  const auto dashes = std::ranges::find(arguments, "--");
  CommandLine line;
  try {
    line = parse({arguments.begin(), dashes}, options);
    if (!line.values.contains("help")) po::notify(line.values);
  } catch (const po::unknown_option& error) {
    refuse(usage, unknown_option(error.get_option_name(), options));
  } catch (const po::error& error) {
    refuse(usage, error.what());
  }

  if (line.values.contains("help")) {
    std::ostringstream listing;
    listing << options;
    fmt::print("Usage: marsc {} {}\n\n{}\n\n{}", usage.name, usage.synopsis, usage.description,
               listing.str());
    throw Exit{0};
  }
  if (dashes != arguments.end()) line.program_arguments.assign(dashes + 1, arguments.end());
  if (!usage.takes_program_arguments && !line.program_arguments.empty()) {
    refuse(usage, "this command takes no program arguments after '--'");
  }
  if (line.sources.empty()) refuse(usage, "name a source file or folder");
  return line;
}

isa::Program load_program(const CommandLine& line) {
  const po::variable_value& sandbox = line.values["sandbox"];
  const DiskFiles files(sandbox.empty() ? "" : sandbox.as<std::string>(), line.sources);
  frontend::Assembly assembly =
      frontend::assemble(files, line.sources, read_assembly_options(line.values));
  std::fputs(frontend::render(assembly.diagnostics, colour_of_errors()).c_str(), stderr);
  if (!assembly.program) throw Exit{usage_error_status};
  return std::move(*assembly.program);
}

}  // namespace marsc::driver
