#include "runtime/live/stage.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/live/drawing.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration shortest_wait = 4ms;  // less is not worth waking up for
constexpr Duration shortest_frame = 12ms;
constexpr Duration longest_frame = 80ms;  // after this a picture is shown even if unfinished
constexpr Duration event_interval = 10ms;
constexpr Duration longest_wait = 100ms;
constexpr Duration longest_catch_up = 40ms;
constexpr Duration longest_last_note = 5s;

ScreenKind choose_screen(const RunOptions& options) {
  if (options.as_mars) return ScreenKind::None;
  if (options.screen != ScreenKind::Auto) return options.screen;
  if (options.streams.output) return ScreenKind::None;
  if (has_desktop()) return ScreenKind::Window;
  return person_at_terminal() ? ScreenKind::Terminal : ScreenKind::None;
}

Pacer make_pacer(const isa::Program& program, const RunOptions& options, const Clock& clock,
                 ScreenKind screen) {
  if (clock.is_virtual()) return {options.speed.value_or(steps_per_ms * 1000), {}};
  if (screen != ScreenKind::None) return {options.speed, habits_of(program)};
  // With nothing to watch, only a spin on the clock is held back.
  return {options.speed == unlimited ? options.speed : std::nullopt, {}};
}

}  // namespace

Stage::Stage(const isa::Program& program, const RunOptions& options, const Machine& machine,
             Supervisor& supervisor, const Clock& clock, KeyQueue& keys, Output& output,
             Bitmap& bitmap)
    : program_(program),
      options_(options),
      machine_(machine),
      supervisor_(supervisor),
      clock_(clock),
      keys_(keys),
      output_(output),
      bitmap_(bitmap),
      kind_(choose_screen(options)),
      waits_(!clock.is_virtual() || kind_ != ScreenKind::None),
      pacer_(make_pacer(program, options, clock, kind_)),
      silent_(options.mute || !waits_) {}

void Stage::start() {
  if (kind_ == options_.screen && is_waiting_to_open()) open();
}

void Stage::open_if_drawn() {
  if (!is_waiting_to_open()) return;
  const bool stated = options_.display || !program_.display_origin.empty();
  if (stated ? bitmap_.update(picture_) : looks_like_picture(bitmap_.units())) open();
}

void Stage::open() {
  const bool chosen = kind_ == options_.screen;
  bitmap_.update(picture_);
  output_.flush();
  try {
    const isa::Statement* entry = program_.statement_at(program_.entry);
    const std::string path = entry != nullptr ? program_.files[entry->source.file].path : "marsc";
    screen_ = kind_ == ScreenKind::Window ? open_window(picture_, printable_line(path))
                                          : open_terminal_screen();
  } catch (const Unavailable& lack) {
    const bool fall_back = kind_ == ScreenKind::Window && person_at_terminal();
    if (chosen && kind_ == ScreenKind::Terminal) throw;
    output_.note(fmt::format("{}, so the display is {}", lack.what(),
                             fall_back ? "shown in the terminal" : "not shown"));
    kind_ = fall_back ? ScreenKind::Terminal : ScreenKind::None;
    if (fall_back) open();
    return;
  }
  output_.share_with(screen_.get());
  screen_->show(picture_);
  pacer_.forgive(machine_.steps);
  due_ = last_refresh_ = now();
  supervisor_.tick_within(1);
}

void Stage::suggest_display_once() {
  if (display_suggested_) return;
  if (const auto better = suggest_display(program_, machine_.memory, bitmap_.display())) {
    display_suggested_ = true;
    output_.note(fmt::format("the program seems to draw outside the display {}; try --display {}",
                             isa::to_string(bitmap_.display()), isa::to_string(*better)));
  }
}

void Stage::refresh() {
  open_if_drawn();
  if (kind_ != ScreenKind::None && clock_.elapsed_ms(machine_.steps) > next_doubt_ms_) {
    next_doubt_ms_ *= 4;
    suggest_display_once();
  }
  if (screen_ && (bitmap_.update(picture_) || picture_is_new_)) screen_->show(picture_);
  picture_is_new_ = false;
  last_refresh_ = now();
}

// A game with a delay loop has finished its frame when the picture stops changing.
void Stage::refresh_when_still() {
  const bool changing = bitmap_.update(picture_);
  picture_is_new_ |= changing;
  if (now() - last_refresh_ >= (changing ? longest_frame : shortest_frame)) refresh();
}

void Stage::tick() {
  if (kind_ == ScreenKind::None) return;
  const uint64_t steps = machine_.steps;
  if (!screen_) {
    if (steps >= next_look_ || now() - last_refresh_ >= shortest_frame) {
      next_look_ = steps + steps / 16;
      refresh();
    }
  } else if (pacer_.holds_every_step(steps)) {
    pacer_.on_tick(steps);
    refresh_when_still();
    pay_debt(false);
  } else if (now() - std::max(last_refresh_, due_) >= longest_frame) {
    refresh();
  }
  if (screen_ && now() - last_events_ >= event_interval) take_events(0ms);

  supervisor_.tick_soon();
  if (!pacer_.may_hold_every_step()) return;
  // Until it draws, looks grow rarer, to cost a console program nothing and miss little of a game.
  supervisor_.tick_within(std::max(pacer_.steps_in(shortest_wait), screen_ ? 0 : steps / 16));
}

void Stage::on_keyboard_poll() {
  if (is_waiting_to_open()) open();
  if (!screen_) return;
  pacer_.on_keyboard_poll(machine_.steps);
  if (pacer_.debt() >= shortest_wait) pay_debt(!pacer_.holds_every_step(machine_.steps));
  hand_over_keys(last_poll_ms_);
  if (clock_.is_virtual()) last_poll_ms_ = clock_.elapsed_ms(machine_.steps);
}

void Stage::key_interrupts_enabled() {
  keys_interrupt_ = true;
  pacer_.on_key_interrupts_enabled();
  if (is_waiting_to_open()) open();
  supervisor_.tick_within(1);
}

void Stage::on_clock_read() {
  if (clock_.is_virtual() && !screen_) return;
  pacer_.on_clock_read(machine_.steps);
  // Waits are short here, since the program wants to see a particular millisecond.
  if (pacer_.debt() >= shortest_wait / 2) pay_debt(true);
}

void Stage::on_sleep(uint32_t ms) {
  pacer_.on_sleep(machine_.steps, ms);
  if (ms == 0 && screen_ && pacer_.debt() < shortest_wait) return;
  const Duration length = std::chrono::milliseconds(ms);
  const Duration debt = screen_ ? pacer_.take_debt() : 0ms;
  pacer_.forgive(machine_.steps);
  // On the real clock, a program that times its own sleep must not find it short.
  const Instant start = now();
  due_ = std::max(due_, start - longest_catch_up) + debt;
  due_ = (clock_.is_virtual() ? due_ : std::max(due_, start)) + length;
  if (std::max(due_, start) - last_refresh_ >= shortest_frame) refresh();
  wait_until(due_);
}

void Stage::pay_debt(bool at_end_of_frame) {
  due_ = std::max(due_, now() - longest_catch_up) + pacer_.take_debt();
  if (at_end_of_frame && std::max(due_, now()) - last_refresh_ >= shortest_frame) refresh();
  wait_until(due_);
}

void Stage::wait_until(Instant time) {
  if (time > now()) output_.flush();
  while (!supervisor_.ended()) {
    const Duration left = time - now();
    if (left <= 0ms) break;
    if (screen_) {
      take_events(std::min(left, longest_wait));
    } else {
      supervisor_.wait_to_read(-1, left);
    }
  }
}

void Stage::take_events(Duration longest) {
  for (const Event& event : screen_->wait(longest)) {
    // A held key must not pile up behind a game that reads slowly.
    const bool key_is_waiting = !typed_.empty() || !keys_.empty();
    if (event.kind == Event::Kind::Close) {
      supervisor_.end(Ending::Closed);
    } else if (event.kind == Event::Kind::Key || !key_is_waiting) {
      typed_.push_back(event.key);
    }
  }
  last_events_ = now();
  supervisor_.check();
  if (keys_interrupt_ && !reading_console_) hand_over_keys(0);
}

// A key falls due just after the program last looked for one, so that it is seen at the next look,
// and a replay sees it no sooner. With interrupts the program is always looking.
void Stage::hand_over_keys(uint64_t last_look_ms) {
  if (typed_.empty()) return;
  if (keys_interrupt_) {
    last_look_ms = clock_.elapsed_ms(machine_.steps);
    supervisor_.pause();
  }
  for (const char16_t key : typed_) keys_.add({last_look_ms + 1, key & 0xffU});
  typed_.clear();
}

Screen* Stage::present() {
  output_.flush();
  refresh();
  return screen_.get();
}

std::optional<char16_t> Stage::wait_for_input(int stream, bool keys_wanted) {
  reading_console_ = true;
  while (screen_ && !(keys_wanted && !typed_.empty()) && !supervisor_.ended()) {
    const bool taken = screen_->has_taken(stream);
    if (!taken && supervisor_.wait_to_read(stream, event_interval)) break;
    take_events(taken ? longest_wait : 0ms);
  }
  reading_console_ = false;
  if (supervisor_.ended()) throw Abandoned{};
  if (!keys_wanted || typed_.empty()) return std::nullopt;
  const char16_t key = typed_.front();
  typed_.pop_front();
  return key;
}

void Stage::play(const Note& note) {
  if (silent_) return;
  try {
    if (!speaker_) speaker_ = open_speaker();
  } catch (const Unavailable& lack) {
    output_.note(fmt::format("{}, so there is no sound", lack.what()));
    silent_ = true;
    return;
  }
  speaker_->play(note);
}

void Stage::let_notes_end() {
  const Instant limit = now() + longest_last_note;
  while (speaker_->is_sounding() && now() < limit && !supervisor_.is_cut_short()) {
    supervisor_.wait_to_read(-1, event_interval);
  }
}

std::shared_ptr<Screen> Stage::finish(Ending ending) {
  const bool watched = by_program(ending) && person_at_terminal();
  if (screen_ || (watched && kind_ != ScreenKind::None)) present();
  const bool pictured = !options_.screenshot.empty() || !options_.gif.empty();
  if (kind_ != ScreenKind::None || pictured) suggest_display_once();
  if (speaker_ && ending == Ending::Exit) let_notes_end();
  speaker_.reset();
  output_.share_with(nullptr);
  if (screen_ && !(watched && screen_->vanishes())) screen_.reset();
  return std::move(screen_);
}

}  // namespace marsc::runtime
