// What a built binary plays, captured by SDL's driver that writes to a file.
#include <doctest/doctest.h>

#include <algorithm>
#include <complex>
#include <cstring>
#include <numbers>
#include <vector>

#include "tests/hosts/game.h"
#include "tests/support/process.h"

namespace marsc::test {
namespace {

constexpr double sample_rate = 44100;
constexpr int a4 = 69, e5 = 76;

std::string note(int service, int pitch, int ms) {
  constexpr int ocarina = 79;  // nearly a sine, and held for as long as the key is
  return "li $a0, " + std::to_string(pitch) + "\n li $a1, " + std::to_string(ms) + "\n li $a2, " +
         std::to_string(ocarina) + "\n li $a3, 120\n li $v0, " + std::to_string(service) +
         "\n syscall\n";
}

// The left channel.
std::vector<double> listen(const Game& game) {
  const Finished run = run_process(
      {game.binary()},
      {.environment = {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + game.path("sound")}});
  REQUIRE(run.err == "");
  const std::string raw = game.read("sound");
  std::vector<double> samples;
  for (size_t i = 0; i + 4 <= raw.size(); i += 4) {
    int16_t sample = 0;
    std::memcpy(&sample, &raw[i], sizeof sample);
    samples.push_back(sample);
  }
  return samples;
}

// For each window of 40 ms, 10 ms apart, whether this pitch is loud in it.
std::vector<bool> hear(const std::vector<double>& samples, int pitch) {
  constexpr size_t window = 1764, step = 441;
  constexpr double loud = 300;
  const double radians = 2 * std::numbers::pi * 440 * std::exp2((pitch - a4) / 12.0) / sample_rate;
  std::vector<bool> heard;
  for (size_t start = 0; start + window <= samples.size(); start += step) {
    std::complex<double> sum;
    for (size_t i = 0; i < window; ++i) {
      sum += samples[start + i] * std::polar(1.0, radians * static_cast<double>(i));
    }
    heard.push_back(std::abs(sum) / window > loud);
  }
  return heard;
}

int64_t milliseconds(const std::vector<bool>& heard) {
  return 10 * std::ranges::count(heard, true);
}

}  // namespace

TEST_CASE("a note has its pitch and its length, even as the program's last act") {
  const std::vector<double> samples = listen(Game(note(31, a4, 600)));
  CHECK(milliseconds(hear(samples, a4)) >= 560);
  CHECK(milliseconds(hear(samples, a4)) <= 720);
  CHECK(milliseconds(hear(samples, a4 + 2)) <= 60);
  CHECK(milliseconds(hear(samples, a4 - 2)) <= 60);
}

TEST_CASE("notes overlap, and a short one does not end a long one of the same pitch") {
  const std::vector<double> samples =
      listen(Game(note(31, a4, 900) + note(31, a4, 100) + note(33, e5, 300)));
  const std::vector<bool> low = hear(samples, a4);
  const std::vector<bool> high = hear(samples, e5);
  int together = 0;
  for (size_t i = 0; i < low.size(); ++i) together += low[i] && high[i] ? 10 : 0;
  CHECK(milliseconds(low) >= 750);
  CHECK(together >= 150);
}

TEST_CASE("a binary says once that it has no sound, and says nothing when none is wanted") {
  const Game game(note(31, a4, 1) + note(33, a4, 1));
  const Launch no_device = {.environment = {"SDL_AUDIODRIVER=missing"}};
  const Finished run = run_process({game.binary()}, no_device);
  CHECK(run.status == 0);
  CHECK(run.err == "note: no sound device can be opened, so there is no sound\n");
  CHECK(run_process({game.binary(), "--mute"}, no_device).err.empty());
  CHECK(run_process({game.binary(), "--clock", "virtual"}, no_device).err.empty());

  const Launch no_font = {.environment = {"SDL_AUDIODRIVER=dummy", "MARSC_SOUNDFONT=missing"}};
  CHECK(run_process({game.binary()}, no_font).err.starts_with("note: the soundfont"));
}

TEST_CASE("marsc mars, like MARS, waits for a note only while it can be heard") {
  const Scratch files;
  const auto run = [&](const std::string& source, const std::string& driver) {
    return run_marsc({"mars", "nc", files.write("tune.asm", source)},
                     {.environment = {"SDL_AUDIODRIVER=" + driver, "MARSC_TIMEOUT=30",
                                      "SDL_DISKAUDIOFILE=" + files.path("sound")}})
        .status;
  };
  const auto seconds_played = [&] { return files.read("sound").size() / (4 * sample_rate); };
  constexpr int an_hour = 3'600'000;
  CHECK(run(note(33, a4, an_hour), "missing") == 0);
  CHECK(run(note(31, a4, an_hour) + note(33, a4, 500), "disk") == 0);
  CHECK(seconds_played() > 0.1);
  CHECK(seconds_played() < 4);
}

TEST_CASE("a binary runs where the libraries for sound and windows cannot be loaded") {
  const Game game("lw $t0, 0xffff0000\n" + note(33, a4, 1));
  game.write("libSDL2-2.0.so.0", "");
  game.write("libfluidsynth.so.3", "");
  const Finished run = run_process(
      {game.binary()}, {.environment = {"DISPLAY=none", "LD_LIBRARY_PATH=" + game.path("")}});
  CHECK(run.status == 0);
  CHECK(run.err ==
        "note: SDL2 (libsdl2-2.0-0) is not installed, so the display is not shown\n"
        "note: FluidSynth (libfluidsynth3) is not installed, so there is no sound\n");
}

}  // namespace marsc::test
