#include "runtime/hosts/process/world.h"

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

uint64_t milliseconds(Duration time) { return time / 1ms; }

void keep_up_until_key(Screen& window, Instant limit) {
  window.set_title("The program has ended. Press a key to close.");
  // The player may still be hammering at the keys of the game.
  const Instant attentive = now() + 400ms;
  while (now() < limit) {
    for (const Event& event : window.wait(100ms)) {
      if (event.kind == Event::Kind::Close || event.kind == Event::Kind::Lost) return;
      if (event.kind == Event::Kind::Key && now() >= attentive) return;
    }
    if (terminal_has_line()) return;
  }
}

}  // namespace

ProcessWorld::ProcessWorld(const isa::Program& program, const RunOptions& options,
                           const Setup& setup, std::unique_ptr<Storage> storage, CodeSource* code)
    : options_(options),
      session_(program, setup, options.takeover != nullptr ? options.takeover->world : *this,
               std::move(storage), code) {
  if (!options.record_keys.empty()) recording_.emplace(options.record_keys);
}

void ProcessWorld::check_display() {
  const isa::Display& display = bitmap_.display();
  const uint32_t valid = bitmap_.valid_units();
  const bool stated = options_.display || !session_.program().display_origin.empty();
  if (valid == display.units() || !stated) return;
  const std::string name = isa::to_string(display);
  if (valid == 0 && options_.display) {
    throw std::runtime_error(fmt::format("the display {} lies outside the program's memory", name));
  }
  output_.note(
      fmt::format("the display {} reaches past valid memory, so {} of its {} units will stay black",
                  name, display.units() - valid, display.units()));
}

void ProcessWorld::start() {
  check_display();
  bitmap_.hide_assembled_data(session_.program());
  viewer_.start();
}

void ProcessWorld::tick() {
  supervisor_.tick();
  output_.flush();
  camera_.tick();
  timekeeper_.tick();
}

void ProcessWorld::attend() {
  supervisor_.check();
  if (viewer_.screen() != nullptr && viewer_.screen()->vanishes()) typist_.hold_events();
}

void ProcessWorld::say(Stream stream, std::string_view lines) {
  output_.flush();
  if (output_.line_unfinished()) print(stream, "\n");
  print(stream, lines);
  output_.flush();
}

// A desktop's dialog waits for a click, which an unattended run or a replay would never get.
std::optional<std::string> ProcessWorld::dialog(DialogKind kind, const std::string& message) {
  Screen* screen = viewer_.present();
  if (screen == nullptr || options_.timeout || options_.keys) return std::nullopt;
  std::optional<std::string> answer = screen->dialog(kind, message, [this] {
    supervisor_.check();
    return supervisor_.ended();
  });
  if (answer) return answer;
  typist_.take_events(0ms);  // the desktop may have gone
  if (supervisor_.ended()) throw NoAnswerYet{};
  return std::nullopt;
}

uint64_t ProcessWorld::elapsed_ms() { return milliseconds(now() - start_); }

uint64_t ProcessWorld::epoch_ms() {
  return milliseconds(std::chrono::system_clock::now().time_since_epoch());
}

// Not std::random_device, which would tie a built binary to the newest glibc.
uint64_t ProcessWorld::random_seed() {
  uint32_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) throw std::runtime_error("cannot get a random seed");
  return seed;
}

Outcome ProcessWorld::finish() {
  output_.flush();
  camera_.finish();
  if (recording_) {
    supervisor_.try_writing([&] {
      recording_->write("# A recorded session. Replay it with --keys.\n" +
                        to_string(session_.recording()));
      recording_->commit();
    });
  }
  const Ending ending = session_.progress().ending;
  if (viewer_.screen() != nullptr) viewer_.present();
  musician_.finish(ending);
  const std::shared_ptr<Screen> window = viewer_.finish(ending);

  Outcome outcome;
  static_cast<Progress&>(outcome) = session_.progress();
  outcome.steps = session_.machine().steps;
  outcome.line_unfinished = output_.line_unfinished();
  outcome.timeout = options_.timeout.value_or(0);
  outcome.display = bitmap_.display();
  outcome.files = files_.take_private_files();
  if (window) {
    outcome.linger = [window, limit = supervisor_.limit()] { keep_up_until_key(*window, limit); };
  }
  outcome.machine = std::make_shared<const Machine>(std::move(session_.machine()));
  return outcome;
}

}  // namespace marsc::runtime
