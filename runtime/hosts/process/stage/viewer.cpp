#include "runtime/hosts/process/stage/viewer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/live/drawing.h"
#include "runtime/os/library.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration shortest_frame = 12ms;
constexpr Duration longest_frame = 80ms;  // after this a picture is shown even if unfinished

ScreenKind choose_screen(const RunOptions& options) {
  if (options.as_mars) return ScreenKind::None;
  if (options.screen != ScreenKind::Auto) return options.screen;
  if (options.streams.output) return ScreenKind::None;
  if (has_desktop()) return ScreenKind::Window;
  return person_at_terminal() ? ScreenKind::Terminal : ScreenKind::None;
}

std::string title_of(const isa::Program& program) {
  const isa::Statement* entry = program.statement_at(program.entry);
  return entry != nullptr ? printable_line(program.files[entry->source.file].path) : "marsc";
}

}  // namespace

Viewer::Viewer(const Session& session, const RunOptions& options, Output& output, Bitmap& bitmap)
    : session_(session),
      options_(options),
      output_(output),
      bitmap_(bitmap),
      kind_(choose_screen(options)) {}

void Viewer::start() {
  if (kind_ == ScreenKind::Window) {
    const std::string title = title_of(session_.program());
    open_window_ = [this, title] { return open_window(picture_, title); };
    if (options_.under_debugger) {
      open_window_ = fork_window(bitmap_, title, [this] { return has_drawn(); });
    }
  }
  if (kind_ == options_.screen && is_waiting_to_open()) open();
}

void Viewer::open_for_keys() {
  if (!is_active() || screen_) return;
  if (display_is_stated() || has_drawn() || !person_at_terminal()) return open();
  screen_ = open_terminal_keyboard();
  has_only_keys_ = true;
  on_open();
}

bool Viewer::display_is_stated() const {
  return options_.display || !session_.program().display_origin.empty();
}

// Any colour will do from a program that reads the keyboard, and has nowhere else to show itself.
bool Viewer::has_drawn() {
  if (display_is_stated()) return bitmap_.update(picture_);
  if (!has_only_keys_ || output_.has_shown_characters()) return looks_like_picture(bitmap_.units());
  bitmap_.update(picture_);
  return std::ranges::any_of(picture_.colours, [](uint32_t colour) { return colour != 0; });
}

void Viewer::open() {
  const bool chosen = kind_ == options_.screen;
  bitmap_.update(picture_);
  output_.flush();
  screen_.reset();
  has_only_keys_ = false;
  try {
    screen_ =
        kind_ == ScreenKind::Window ? std::exchange(open_window_, {})() : open_terminal_screen();
  } catch (const Unavailable& lack) {
    const bool fall_back = kind_ == ScreenKind::Window && person_at_terminal();
    if (chosen && kind_ == ScreenKind::Terminal) throw;
    output_.note(fmt::format("{}, so the display is {}", lack.what(),
                             fall_back ? "shown in the terminal" : "not shown"));
    kind_ = fall_back ? ScreenKind::Terminal : ScreenKind::None;
    if (fall_back) open();
    return;
  }
  screen_->show(picture_);
  output_.share_with(screen_.get());
  last_refresh_ = now();
  on_open();
}

void Viewer::suggest_display_once() {
  if (display_suggested_) return;
  const isa::Display& display = bitmap_.display();
  if (const auto better = suggest_display(session_.program(), session_.machine().memory, display)) {
    display_suggested_ = true;
    output_.note(fmt::format("the program seems to draw outside the display {}; try --display {}",
                             isa::to_string(display), isa::to_string(*better)));
  }
}

void Viewer::refresh() {
  if (is_waiting_to_open() && has_drawn()) open();
  if (is_active() && session_.clock().elapsed_ms(session_.machine().steps) > next_doubt_ms_) {
    next_doubt_ms_ *= 4;
    suggest_display_once();
  }
  if (screen_ && (bitmap_.update(picture_) || picture_is_new_)) screen_->show(picture_);
  picture_is_new_ = false;
  last_refresh_ = now();
}

void Viewer::look_for_picture() {
  const uint64_t steps = session_.machine().steps;
  if (steps < next_look_ && now() - last_refresh_ < shortest_frame) return;
  next_look_ = steps + steps / 16;
  refresh();
}

Screen* Viewer::present() {
  output_.flush();
  refresh();
  return screen();
}

void Viewer::end_frame(Instant time) {
  if (std::max(time, now()) - last_refresh_ >= shortest_frame) refresh();
}

void Viewer::refresh_when_still() {
  const bool changing = bitmap_.update(picture_);
  picture_is_new_ |= changing;
  if (now() - last_refresh_ >= (changing ? longest_frame : shortest_frame)) refresh();
}

void Viewer::refresh_if_overdue(Instant time) {
  if (now() - std::max(last_refresh_, time) >= longest_frame) refresh();
}

std::shared_ptr<Screen> Viewer::finish(Ending ending) {
  const bool watched = by_program(ending) && person_at_terminal();
  if (screen_ || (watched && is_active())) present();
  output_.leave_character_display();
  const bool pictured = !options_.screenshot.empty() || !options_.gif.empty();
  if (is_active() || pictured) suggest_display_once();
  output_.share_with(nullptr);
  if (screen_ && !(watched && screen_->vanishes())) screen_.reset();
  return std::move(screen_);
}

}  // namespace marsc::runtime
