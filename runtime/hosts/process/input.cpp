#include "runtime/hosts/process/input.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr size_t terminal_line_size = 4096;
constexpr char control_d = 4, backspace = 8, escape = 27;

void drop_last_character(std::string& text) {
  while (!text.empty() && is_continuation(text.back())) text.pop_back();
  if (!text.empty()) text.pop_back();
}

std::string take_front(std::string& text, size_t size) {
  std::string front = text.substr(0, size);
  text.erase(0, size);
  return front;
}

}  // namespace

bool StandardInput::is_typed() const {
  return !options_.as_mars && !options_.streams.input && isatty(STDIN_FILENO) != 0;
}

std::string StandardInput::read(size_t size, Wanted wanted) {
  if (is_typed()) {
    if (wanted == Wanted::WhatCame) return {};
    return wanted == Wanted::Key ? typed_key() : typed_line();
  }
  const bool would_wait = wanted == Wanted::WhatCame && !options_.streams.input &&
                          !descriptors_.wait_to_read(STDIN_FILENO, {});
  return would_wait ? "" : read_stream(size);
}

std::string StandardInput::read_stream(size_t size) {
  viewer_.present();
  std::string bytes(size, '\0');
  if (options_.streams.input) {
    bytes.resize(options_.streams.input(bytes));
    supervisor_.check();
    if (supervisor_.ended()) throw NoAnswerYet{};
  } else {
    typist_.wait_for_input(STDIN_FILENO, false);
    bytes.resize(std::max<std::ptrdiff_t>(descriptors_.read(STDIN_FILENO, bytes), 0));
  }
  return bytes;
}

// The player may answer at the screen as well as at the terminal.
std::string StandardInput::typed_line() {
  if (const size_t end = typed_ahead_.find('\n'); end != std::string::npos) {
    return take_front(typed_ahead_, end + 1);
  }
  viewer_.present();
  std::string line = std::exchange(typed_ahead_, {});
  while (const std::optional<char16_t> key = typist_.wait_for_input(STDIN_FILENO, true)) {
    if (*key == control_d && line.empty()) return {};
    if (*key == '\n') {
      output_.echo("\n");
      return line + '\n';
    }
    if (*key == backspace && !line.empty()) {
      drop_last_character(line);
      output_.echo("\b \b");
    } else if (*key >= ' ') {
      line += to_utf8(*key);
      output_.echo(to_utf8(*key));
    }
  }
  typed_ahead_ = read_stream(terminal_line_size);
  if (typed_ahead_.empty()) return {};
  return line + take_front(typed_ahead_, std::min(typed_ahead_.find('\n'), terminal_line_size) + 1);
}

std::string StandardInput::typed_key() {
  const Screen* screen = viewer_.present();
  const auto unbuffered =
      screen != nullptr && screen->has_taken(STDIN_FILENO) ? nullptr : unbuffer_terminal();
  std::string key;
  while (key.empty()) {
    if (!typed_ahead_.empty()) {
      std::string_view rest = typed_ahead_;
      take_character(rest);
      key = take_front(typed_ahead_, typed_ahead_.size() - rest.size());
      // Arrows and their like send a sequence, and type nothing in MARS.
      if (key[0] == escape && !typed_ahead_.empty()) key.clear(), typed_ahead_.clear();
    } else if (const std::optional<char16_t> typed = typist_.wait_for_input(STDIN_FILENO, true)) {
      key = to_utf8(*typed);
    } else if (typed_ahead_ = read_stream(terminal_line_size); typed_ahead_.empty()) {
      return {};
    }
  }
  if (key[0] == control_d) return {};
  if (key[0] == '\n' || static_cast<uint8_t>(key[0]) >= ' ') output_.echo(key);
  return key;
}

}  // namespace marsc::runtime
