// Help and usage errors.
#include <sstream>

#include "tests/driver/desk.h"

namespace marsc::test {
namespace {

TEST_CASE("every command has help, and refuses what it does not understand") {
  const Desk desk;
  desk.write("p.asm", "nop\n");
  const Finished overview = desk.marsc({"--help"});
  CHECK(overview.status == 0);
  for (const std::string command : {"run", "build", "diff", "bench", "check"}) {
    CAPTURE(command);
    CHECK_HAS(overview.out, ("\n  " + command + " ").c_str());
    const Finished help = desk.marsc({command, "--help"});
    CHECK(help.status == 0);
    CHECK(help.out.starts_with("Usage: marsc " + command));
    CHECK_HAS(help.out, "--start-at-main");

    const auto check_refuses = [&](std::vector<std::string> arguments, const char* reason) {
      arguments.insert(arguments.begin(), command);
      const Finished finished = desk.marsc(arguments);
      CHECK(finished.status == 2);
      CHECK(finished.out == "");
      CHECK_HAS(finished.err, reason);
    };
    check_refuses({}, "name a source");
    check_refuses({"absent.asm"}, "absent.asm");
    check_refuses({"p.asm", "--projekt"}, "--project");
    check_refuses({"p.asm", "--proj"}, "unknown option '--proj'");
    check_refuses({"p.asm", "-z"}, "unknown option '-z'");
    check_refuses({"p.asm", "--project=1"}, "--project takes no value");
    check_refuses({"p.asm", "--memory"}, "--memory needs a value");
    check_refuses({"--project", "p.asm", "--project"}, "--project is given more than once");
  }
  CHECK_HAS(desk.marsc({"run", "p.asm", "--engine", "jit"}).err, "auto, native or interpreter");
  CHECK_HAS(desk.marsc({"build", "p.asm", "--emit", "wasm"}).err, "listing");
  CHECK(desk.marsc({}).status == 2);
}

TEST_CASE("the reference page names every option") {
  const std::string page = read_file(source_path("docs/commands.md"));
  for (const char* command : {"run", "build", "diff", "bench", "check"}) {
    std::istringstream words(run_marsc({command, "--help"}).out);
    for (std::string word; words >> word;) {
      if (!word.starts_with("--")) continue;
      const std::string option = word.substr(0, word.find_first_of(",.;:)'"));
      CHECK_MESSAGE(page.find(option) != std::string::npos, option);
    }
  }
}

// Those that --help shows with a value, such as "--trace FILE".
std::vector<std::string> options_with_values(const std::string& help) {
  std::vector<std::string> options;
  std::istringstream lines(help);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  -")) continue;
    const std::string synopsis = line.substr(2, line.find("  ", 2) - 2);
    const size_t space = synopsis.rfind(' ');
    const bool has_value = space != std::string::npos && synopsis[space + 1] != '-';
    if (has_value) options.push_back(synopsis.substr(0, synopsis.find_first_of(", ")));
  }
  return options;
}

TEST_CASE("no option takes the next option as its value") {
  const Desk desk;
  desk.write("p.asm", "nop\n");
  for (const std::string command : {"run", "build", "diff", "bench", "check"}) {
    const auto options = options_with_values(desk.marsc({command, "--help"}).out);
    REQUIRE(!options.empty());
    for (const std::string& option : options) {
      CAPTURE(command);
      const Finished finished = desk.marsc({command, "p.asm", option, "--project"});
      CHECK(finished.status == 2);
      CHECK_HAS(finished.err, (option + " needs a value").c_str());
    }
  }
  CHECK(!desk.has("--project"));
}

TEST_CASE("a value may still begin with a dash") {
  const Desk desk;
  desk.write("p.asm", "nop\n");
  CHECK(desk.marsc({"run", "p.asm", "--report=--stats", "--seed", "-5"}).status == 0);
  CHECK(desk.has("--stats"));
  CHECK(desk.marsc({"run", "p.asm", "--trace", "-"}).out.starts_with("exit 0 1 "));
}

}  // namespace
}  // namespace marsc::test
