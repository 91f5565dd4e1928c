// Boost.Program_options, set up in the same way for every subcommand.
#include "driver/commands/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "driver/commands/assembly_options.h"
#include "frontend/diagnostics/nearest.h"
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

}  // namespace marsc::driver
