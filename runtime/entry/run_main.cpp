// The command line of a built binary.
#include <fmt/core.h>

#include <cstdio>
#include <sstream>

#include "runtime/entry/command_line.h"
#include "runtime/hosts/process/run.h"
#include "runtime/os/standard_streams.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

namespace po = boost::program_options;

constexpr int usage_status = 2;

// Nothing if only help was wanted.
std::optional<RunOptions> parse_arguments(int argc, char** argv) {
  if (argc <= 1) return RunOptions();  // the parser would cost more than many programs do

  po::options_description description = describe_run_options();
  description.add_options()("display", po::value<std::string>()->value_name("SETTINGS"),
                            "unit size, size in pixels and base, as in 8x8:256x256@0x10008000")(
      "help,h", "show this help");
  const po::parsed_options parsed = parse_options({argv + 1, argv + argc}, description);
  po::variables_map values;
  po::store(parsed, values);
  if (values.count("help") != 0) {
    std::ostringstream help;
    help << "usage: " << argv[0] << " [options] [-- ARGUMENT...]\n\n"
         << "A MIPS program compiled by marsc.\n\n"
         << description;
    std::fputs(help.str().c_str(), stdout);
    flush_standard_output();
    return std::nullopt;
  }
  RunOptions options = read_run_options(values);
  options.arguments = po::collect_unrecognized(parsed.options, po::include_positional);
  options.inputs.emplace_back("/proc/self/exe");
  return options;
}

}  // namespace

int run_main(int argc, char** argv, const isa::Program& program, CodeSource& code,
             bool under_debugger) {
  reserve_standard_streams();
  try {
    std::optional<RunOptions> options = parse_arguments(argc, argv);
    if (!options) return 0;
    options->under_debugger = under_debugger;
    return conclude(program, *options, run(program, *options, &code));
  } catch (const std::exception& error) {
    std::fputs(fmt::format("error: {}\n", printable_line(error.what())).c_str(), stderr);
    return usage_status;
  }
}

}  // namespace marsc::runtime
