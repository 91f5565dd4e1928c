// The games behave as they do in MARS: each session in sessions/ gives the output and the trace
// that the script `record` took from it.
#include <algorithm>
#include <filesystem>

#include "tests/games/games.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

const std::array<std::string, 5> games = {"doodle-jump", "matchsticks", "multiplication",
                                          "squared-x", "wordle"};

fs::path sessions_of(const std::string& game) {
  return source_path("tests/games/sessions/" + game);
}

// A trace can be thousands of lines long, so only the first that differs is shown.
void check_recording(const std::string& actual, const fs::path& recording) {
  const std::string expected = read_file(recording);
  const auto [ours, theirs] = std::ranges::mismatch(actual, expected);
  const size_t line = std::count(actual.begin(), ours, '\n');
  const auto line_in = [line](const std::string& text) {
    const auto lines = lines_of(text);
    return line < lines.size() ? lines[line] : "(the end)";
  };
  const bool same = ours == actual.end() && theirs == expected.end();
  CHECK_MESSAGE(same, recording.string(), ":", line + 1, ": expected ", line_in(expected),
                ", but got ", line_in(actual));
}

void check_session(fs::path session, const std::string& engine) {
  const Scratch scratch;
  const Finished finished = run_process({source_path("tests/games/run-session"), session,
                                         scratch.path("trace"), MARSC_BINARY, "run", "--engine",
                                         engine, "--clock", "virtual", "--screen", "none"});
  INFO(session.string(), " on the ", engine, " engine\n", finished.err);
  REQUIRE(finished.status == 0);
  check_recording(finished.out, session.replace_extension(".stdout"));
  check_recording(scratch.read("trace"), session.replace_extension(".trace"));
}

TEST_CASE("every session matches MARS on both engines") {
  for (const std::string& game : games) {
    REQUIRE(fs::exists(sessions_of(game) / "demo.sh"));
    for (const fs::path& file : fs::directory_iterator(sessions_of(game))) {
      if (file.extension() != ".sh") continue;
      for (const std::string& engine : engines) check_session(file, engine);
    }
  }
}

TEST_CASE("no game draws a warning") {
  for (const std::string& game : games) {
    const Finished checked = run_marsc({"check", game_folder(game)});
    INFO(game, "\n", checked.out, checked.err);
    CHECK(checked.status == 0);
    CHECK((checked.out + checked.err).find("warning:") == std::string::npos);
  }
}

TEST_CASE("each game's folder builds into a binary that plays its demo as MARS does") {
  for (const std::string& game : games) {
    const Scratch scratch;
    const fs::path folder = game_folder(game);
    const Finished built = run_marsc({"build", folder, "-o", scratch.path("game")});
    REQUIRE_MESSAGE(built.status == 0, built.err);

    std::vector<std::string> command = {scratch.path("game"), "--clock=virtual", "--screen=none",
                                        "--max-frames=2000", "--trace=" + scratch.path("trace")};
    Launch launch = {.folder = folder};
    if (fs::exists(folder / "demo.keys")) command.emplace_back("--keys=demo.keys");
    if (fs::exists(folder / "demo.input")) launch.input = read_file(folder / "demo.input");
    const Finished finished = run_process(command, launch);
    CHECK_MESSAGE(finished.status == 0, finished.err);
    check_recording(finished.out, sessions_of(game) / "demo.stdout");
    check_recording(scratch.read("trace"), sessions_of(game) / "demo.trace");
  }
}

}  // namespace
}  // namespace marsc::test
