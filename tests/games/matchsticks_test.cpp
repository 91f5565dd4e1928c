// Matchsticks' picture: after every move, the shapes on a screenshot are the matches left.
#include <png.h>

#include <set>

#include "tests/games/games.h"

namespace marsc::test {
namespace {

struct Picture {
  size_t width;
  std::vector<uint32_t> pixels;
};

Picture read_png(const std::string& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
  image.format = PNG_FORMAT_RGBA;
  Picture picture = {image.width, std::vector<uint32_t>(image.width * image.height)};
  REQUIRE(png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0);
  return picture;
}

// Paints over the connected shape at `start`, and returns its area.
size_t erase_shape(Picture& picture, size_t start, uint32_t background) {
  size_t area = 0;
  for (std::vector<size_t> pending = {start}; !pending.empty();) {
    const size_t at = pending.back();
    pending.pop_back();
    if (at >= picture.pixels.size() || picture.pixels[at] == background) continue;
    picture.pixels[at] = background;
    ++area;
    pending.insert(pending.end(), {at - 1, at + 1, at - picture.width, at + picture.width});
  }
  return area;
}

// Knows nothing of the layout: a match is any shape apart from the others, and all are one size.
int count_matches(Picture picture) {
  const uint32_t background = picture.pixels.at(0);
  int count = 0;
  std::set<size_t> areas;
  for (size_t at = 0; at < picture.pixels.size(); ++at) {
    if (picture.pixels[at] == background) continue;
    areas.insert(erase_shape(picture, at, background));
    ++count;
  }
  CHECK(areas.size() <= 1);
  return count;
}

// The player always takes `taken`. Each move is a frame, after one for the whole pile.
void check_game(const std::vector<std::string>& command, int pile, int taken) {
  const std::string removes = "Computer Player removes ";
  std::string input = "Ada\n" + std::to_string(pile) + "\n";
  for (int i = 0; i < pile; ++i) input += std::to_string(taken) + "\n";

  int left = pile;
  for (int frame = 1;; ++frame) {
    const Scratch scratch;
    std::vector<std::string> words = command;
    words.insert(words.end(), {"--clock=virtual", "--screen=none", "--screenshot=frame.png",
                               "--max-frames=" + std::to_string(frame)});
    const Finished finished = run_process(words, {.input = input, .folder = scratch.folder()});
    INFO(command.back(), ", pile ", pile, ", frame ", frame, "\n", finished.err);
    REQUIRE(finished.status == 0);
    if (frame % 2 == 0) {
      left -= taken;
    } else if (frame > 1) {
      const std::string announcement = lines_of(finished.out).back();
      REQUIRE(announcement.starts_with(removes));
      const int removed = std::stoi(announcement.substr(removes.size()));
      REQUIRE((removed >= 1 && removed <= std::min(3, left)));
      left -= removed;
    }
    REQUIRE(count_matches(read_png(scratch.path("frame.png"))) == left);
    if (left <= 1) return;
  }
}

TEST_CASE("Matchsticks' picture holds exactly the matches left") {
  const Scratch scratch;
  const std::string folder = game_folder("matchsticks");
  REQUIRE(run_marsc({"build", folder, "-o", scratch.path("native")}).status == 0);
  const std::vector<std::string> native = {scratch.path("native")};
  const std::vector<std::string> interpreted = {MARSC_BINARY, "run", folder,
                                                "--engine=interpreter"};
  for (const auto& command : {native, interpreted}) {
    check_game(command, 100, 1);
    check_game(command, 5, 2);  // ends with an empty table
  }
}

}  // namespace
}  // namespace marsc::test
