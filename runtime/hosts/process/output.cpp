#include "runtime/hosts/process/output.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/printable.h"

namespace marsc::runtime {
namespace {

constexpr size_t buffer_size = 1 << 16;
constexpr size_t recent_size = 4096;
constexpr size_t most_notes = 16;
constexpr uint64_t steps_until_flush = 1 << 21;  // a few milliseconds' worth for the interpreter

void keep_recent(std::string& recent, std::string_view bytes) {
  recent += bytes.substr(bytes.size() - std::min(bytes.size(), recent_size));
  if (recent.size() > recent_size) recent.erase(0, recent.size() - recent_size);
}

}  // namespace

void Output::print(std::string_view bytes) {
  if (buffer_.empty()) schedule_.tick_within(steps_until_flush);
  buffer_ += bytes;
  character_display_.follow(bytes);
  if (buffer_.size() >= buffer_size || options_.under_debugger) flush();
}

void Output::show_character(uint32_t word, std::string_view text) {
  if (!obeys_commands_) obeys_commands_ = !options_.streams.output && has_cursor(STDOUT_FILENO);
  *obeys_commands_ ? print(character_display_.show(word, text)) : print(text);
}

void Output::leave_character_display() {
  print(character_display_.leave());
  flush();
}

bool Output::takes_notes() const { return !options_.as_mars && notes_.size() < most_notes; }

void Output::note(std::string_view message) {
  if (!takes_notes() || std::ranges::count(notes_, message) != 0) return;
  notes_.emplace_back(message);
  echo(fmt::format("note: {}\n", printable_line(message)));
}

void Output::echo(std::string_view text) {
  flush();
  character_display_.follow(text);
  send(STDERR_FILENO, text);
}

void Output::flush() {
  if (buffer_.empty()) return;
  send(STDOUT_FILENO, buffer_);
  buffer_.clear();
}

void Output::share_with(Screen* screen) {
  flush();
  screen_ = screen;
  for (const int stream : {STDERR_FILENO, STDOUT_FILENO}) {
    if (screen != nullptr && screen->has_taken(stream)) screen->recall(recent_[stream]);
  }
}

void Output::send(int stream, std::string_view bytes) {
  if (bytes.empty()) return;
  line_unfinished_ = bytes.back() != '\n';
  keep_recent(recent_[stream], bytes);
  const bool is_output = stream == STDOUT_FILENO;
  if (const auto& stand_in = is_output ? options_.streams.output : options_.streams.errors) {
    stand_in(bytes);
  } else if (screen_ != nullptr && screen_->has_taken(stream)) {
    screen_->print(bytes);
  } else if (const int error = descriptors_.write(stream, bytes); error == EPIPE) {
    supervisor_.end_by_signal(SIGPIPE);
  } else if (error != 0 && is_output) {
    supervisor_.end_by_write_failure(
        fmt::format("cannot write standard output: {}", std::strerror(error)));
  }
  supervisor_.check();
}

}  // namespace marsc::runtime
