// `marsc check`: assembles a program and says what it found.
#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "driver/commands/checking.h"
#include "driver/commands/command_line.h"
#include "inspect/checks/certain.h"
#include "support/printable.h"

namespace marsc::driver {
namespace {

constexpr Usage usage{
    .name = "check",
    .synopsis = "[OPTION...] SOURCE...",
    .description =
        "Assembles the program without running it. Shows its errors and warnings, the mistakes\n"
        "that its text makes certain, its size, where it starts and the display that it would "
        "get.\n"
        "The status is 2 if there are errors."};

std::string count(size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string describe_start(const isa::Program& program) {
  const isa::Statement* first = program.statement_at(program.entry);
  if (first == nullptr)
    return fmt::format("{:#010x}, where there is no instruction", program.entry);
  const isa::SourceLine line = first->macro_call.line != 0 ? first->macro_call : first->source;
  const isa::Symbol* label = program.symbol_at_or_before(program.entry);
  const bool is_labelled = label != nullptr && label->address == program.entry;
  return fmt::format("{}:{}{}", program.files[line.file].path, line.line,
                     is_labelled ? fmt::format(" ({})", label->name) : "");
}

std::string describe_display(const isa::Program& program) {
  const isa::Display& display = program.display;
  const std::string& origin = program.display_origin;
  return fmt::format("{}, {} by {} units, {}", isa::to_string(display), display.columns(),
                     display.rows(), origin.empty() ? "the default" : "from " + origin);
}

}  // namespace

int check_command(const Arguments& arguments) {
  const CommandLine line =
      parse_command_line(arguments, usage, {{"Checking", {describe_ignore_option()}}});
  const inspect::MistakeSet ignored = read_ignored(line.values);
  const isa::Program program = load_program(line, /*keep_index=*/true);
  print_findings(program, inspect::find_certain_mistakes(program, ignored));
  size_t data_bytes = 0;
  for (const isa::DataChunk& chunk : program.data) data_bytes += chunk.bytes.size();
  // A file is listed once for each time that it is included.
  std::set<std::filesystem::path> paths;
  for (const isa::SourceFile& file : program.files) {
    paths.insert(std::filesystem::path(file.path).lexically_normal());
  }
  fmt::print("ok:      {} and {} of data, from {}\nstart:   {}\ndisplay: {}\n",
             count(program.text.size(), "instruction"), count(data_bytes, "byte"),
             count(paths.size(), "file"), printable(describe_start(program)),
             printable(describe_display(program)));
  return 0;
}

}  // namespace marsc::driver
