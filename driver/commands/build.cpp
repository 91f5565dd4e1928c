// `marsc build`: compiles a program to a file.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "backend/cpp/emit_cpp.h"
#include "backend/llvm/compile.h"
#include "backend/llvm/debug_link.h"
#include "driver/commands/command_line.h"
#include "driver/commands/listing.h"
#include "runtime/os/output_file.h"
#include "support/printable.h"
#include "support/unicode.h"

namespace marsc::driver {
namespace {

constexpr Usage usage{
    .name = "build",
    .synopsis = "[OPTION...] SOURCE...",
    .description =
        "Compiles the program to one native binary, which needs neither marsc nor LLVM to run and\n"
        "takes the same run options as 'marsc run'."};

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string (*make)(const isa::Program&, const backend::Options&);
};

// In the build tree or else where it is installed, both seen from this executable.
std::string find_library() {
  namespace fs = std::filesystem;
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path built = home / "lib/libmarsc.a";
  const fs::path installed = (home / MARSC_INSTALLED_LIBRARIES / "libmarsc.a").lexically_normal();
  if (fs::exists(built)) return built;
  if (fs::exists(installed)) return installed;
  throw std::runtime_error(fmt::format("-g needs {}, which is missing", installed.string()));
}

std::string make_binary(const isa::Program& program, const backend::Options& options) {
  if (options.code.debug_info) return backend::make_debug_executable(program, find_library());
  return backend::make_executable(program, backend::compile(program, options));
}

std::string make_cpp(const isa::Program& program, const backend::Options& options) {
  return backend::emit_cpp(program, options.passes.simplify);
}

std::string make_llvm(const isa::Program& program, const backend::Options& options) {
  return backend::generate_llvm_text(backend::translate(program, options), options.code);
}

constexpr Format formats[] = {
    {"exe", "", make_binary},
    {"cpp", ".cpp", make_cpp},
    {"llvm", ".ll", make_llvm},
    {"listing", ".lst", [](const auto& program, const auto&) { return make_listing(program); }},
};

po::options_description describe_build_options() {
  po::options_description options("Build options");
  auto add = options.add_options();
  add("output,o", po::value<std::string>()->value_name("FILE"),
      "the file to write, or - for standard output; by default named after the first source");
  add("emit", po::value<std::string>()->value_name("KIND")->default_value("exe"),
      "exe, cpp (C++ to read or compile), llvm (LLVM assembly) or listing (addresses, machine code "
      "and source)");
  add("optimize,O", po::value<int>()->value_name("LEVEL")->default_value(2),
      "-O0 compiles several times faster, to code that is several times slower");
  add("debug,g", po::bool_switch(),
      "add debug information for gdb and perf; implies -O0, and needs 'c++' to link");
  add("this-cpu", po::bool_switch(),
      "use all of this processor's instructions; the binary may not run on other machines");
  return options;
}

const Format& chosen_format(const std::string& name) {
  const Format* format = std::ranges::find(formats, name, &Format::name);
  if (format != std::end(formats)) return *format;
  std::string names;
  for (const Format& each : formats)
    names += fmt::format("{}{}", names.empty() ? "" : ", ", each.name);
  throw std::runtime_error(fmt::format("--emit must be one of {}, not '{}'", names, name));
}

// Where a folder or the source itself already has that name, the binary gets an extension.
std::string default_output(const std::string& source, const Format& format) {
  namespace fs = std::filesystem;
  const fs::path path = fs::weakly_canonical(source);
  const std::string name = (fs::is_directory(path) ? path.filename() : path.stem()).string() +
                           std::string(format.extension);
  return fs::is_directory(name) || fs::weakly_canonical(name) == path ? name + ".out" : name;
}

struct ForeignName {
  std::string_view extension;
  std::string_view place;
};

constexpr ForeignName foreign_names[] = {
    {".exe", "on Windows"},    {".com", "on Windows"},    {".bat", "on Windows"},
    {".dll", "on Windows"},    {".msi", "on Windows"},    {".app", "on macOS"},
    {".dmg", "on macOS"},      {".html", "in a browser"}, {".js", "in a browser"},
    {".wasm", "in a browser"}, {".apk", "on Android"},    {".jar", "under Java"},
};

// Other compilers go by the output's extension, so its author may expect this one to.
void warn_of_misleading_name(const std::string& binary) {
  const std::string extension = lower_case(std::filesystem::path(binary).extension().string());
  const auto warn = [&](const std::string& advice) {
    const std::string text = fmt::format("warning: '{}' is a binary for x86-64 Linux{}\n",
                                         printable_line(binary), advice);
    std::fputs(text.c_str(), stderr);
  };
  for (const ForeignName& name : foreign_names) {
    if (name.extension != extension) continue;
    warn(
        fmt::format(", and will not run {}\nRun it on Linux, or in a Linux virtual machine. The "
                    "C++ from --emit cpp needs Linux too.",
                    name.place));
  }
  for (const Format& format : formats) {
    if (format.extension.empty() || format.extension != extension) continue;
    warn(fmt::format("; for a {} file, add --emit {}", extension, format.name));
  }
}

}  // namespace

int build_command(const Arguments& arguments) {
  const CommandLine line = parse_command_line(arguments, usage, {describe_build_options()});
  const Format& format = chosen_format(line.values["emit"].as<std::string>());
  const int level = line.values["optimize"].as<int>();
  if (level < 0 || level > 3) throw std::runtime_error("-O takes a level from 0 to 3");
  const bool debug = line.values["debug"].as<bool>();
  if (debug && format.name != "exe" && format.name != "llvm") {
    throw std::runtime_error(fmt::format("-g does not go with --emit {}", format.name));
  }
  backend::Options options =
      level == 0 || debug ? backend::Options::unoptimized() : backend::Options();
  options.code.debug_info = debug;
  options.code.for_this_cpu = line.values["this-cpu"].as<bool>();

  const isa::Program program = load_program(line);
  std::string output = line.values.contains("output")
                           ? line.values["output"].as<std::string>()
                           : default_output(line.sources.front(), format);
  if (output == "-") output = "/dev/stdout";
  std::vector<std::string> sources;
  sources.reserve(program.files.size());
  for (const isa::SourceFile& file : program.files) sources.push_back(file.path);
  runtime::refuse_to_overwrite(output, sources);

  using Mode = runtime::OutputFile::Mode;
  runtime::OutputFile file(output, format.extension.empty() ? Mode::Executable : Mode::Data);
  file.write(format.make(program, options));
  file.commit();
  if (format.extension.empty()) warn_of_misleading_name(output);
  return 0;
}

}  // namespace marsc::driver
