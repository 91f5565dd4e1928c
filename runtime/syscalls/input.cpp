#include "runtime/syscalls/input.h"

#include <unistd.h>

#include <algorithm>

#include "support/java_numbers.h"
#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr size_t java_buffer_size = 8192;
// More than the guest's memory can take, so the rest of an endless line need not be kept.
constexpr size_t longest_line = 16 << 20;
constexpr char control_d = 4, backspace = 8, escape = 27;

void drop_last_character(std::string& text) {
  while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
  if (!text.empty()) text.pop_back();
}

}  // namespace

template <typename Read>
Input::Answer Input::answer(Read read) {
  const bool replayed = options_.keys && replayed_ < options_.keys->answers.size();
  const Answer given = replayed ? options_.keys->answers[replayed_++] : read();
  if (!options_.record_keys.empty()) recorded_.push_back(given);
  return given;
}

bool Input::is_typed() const {
  return !options_.as_mars && !options_.streams.input && isatty(STDIN_FILENO) != 0;
}

// Adds to `bytes_`; false at the end of input.
bool Input::fill(size_t size) {
  stage_.present();
  const size_t old_size = bytes_.size();
  std::string chunk(std::max(size, java_buffer_size), '\0');
  if (options_.streams.input) {
    bytes_.append(chunk, 0, options_.streams.input(chunk));
    supervisor_.check();
    if (supervisor_.ended()) throw Abandoned{};
  } else {
    stage_.wait_for_input(STDIN_FILENO, false);
    bytes_.append(chunk, 0, std::max<std::ptrdiff_t>(supervisor_.read(STDIN_FILENO, chunk), 0));
  }
  return bytes_.size() > old_size;
}

// BufferedReader.readLine.
Input::Answer Input::stream_line() {
  std::string line;
  while (true) {
    if (next_line_ == lines_.size()) {
      if (bytes_.empty() && !fill(0)) return line.empty() ? Answer() : line;
      lines_ = bytes_.substr(0, java_buffer_size);
      bytes_.erase(0, java_buffer_size);
      next_line_ = 0;
    }
    if (std::exchange(after_return_, false) && lines_[next_line_] == '\n') ++next_line_;
    const size_t end = std::min(lines_.find_first_of("\r\n", next_line_), lines_.size());
    if (line.size() < longest_line) line.append(lines_, next_line_, end - next_line_);
    next_line_ = end;
    if (end == lines_.size()) continue;
    after_return_ = lines_[next_line_++] == '\r';
    return line;
  }
}

// The player may answer at the screen as well as at the terminal.
Input::Answer Input::typed_line() {
  if (bytes_.find('\n') != std::string::npos || next_line_ < lines_.size()) return stream_line();
  stage_.present();
  std::string line = std::exchange(bytes_, {});  // what was pasted after a single key
  while (const std::optional<char16_t> key = stage_.wait_for_input(STDIN_FILENO, true)) {
    if (*key == control_d && line.empty()) return std::nullopt;
    if (*key == '\n') {
      output_.echo("\n");
      return line;
    }
    if (*key == backspace && !line.empty()) {
      drop_last_character(line);
      output_.echo("\b \b");
    } else if (*key >= ' ') {
      line += to_utf8(*key);
      output_.echo(to_utf8(*key));
    }
  }
  const Answer rest = stream_line();
  return rest ? line + *rest : rest;
}

Input::Answer Input::typed_key() {
  const Screen* screen = stage_.present();
  const auto unbuffered =
      screen != nullptr && screen->has_taken(STDIN_FILENO) ? nullptr : unbuffer_terminal();
  std::string key;
  while (key.empty()) {
    if (!bytes_.empty()) {
      const auto next = std::find_if(bytes_.begin() + 1, bytes_.end(),
                                     [](char byte) { return (byte & 0xc0) != 0x80; });
      key.assign(bytes_.begin(), next);
      bytes_.erase(bytes_.begin(), next);
      // Arrows and their like send a sequence, and type nothing in MARS.
      if (key[0] == escape && !bytes_.empty()) key.clear(), bytes_.clear();
    } else if (const std::optional<char16_t> typed = stage_.wait_for_input(STDIN_FILENO, true)) {
      key = to_utf8(*typed);
    } else if (!fill(0)) {
      return std::nullopt;
    }
  }
  if (key[0] == control_d) return std::nullopt;
  if (key[0] == '\n' || static_cast<uint8_t>(key[0]) >= ' ') output_.echo(key);
  return key;
}

Input::Answer Input::read_line() {
  return answer([this] { return is_typed() ? typed_line() : stream_line(); });
}

Input::Answer Input::read_key() {
  return answer([this] { return is_typed() ? typed_key() : stream_line(); });
}

std::string Input::read_bytes(size_t size) {
  const Answer bytes = answer([&] {
    if (bytes_.empty() && size > 0 && is_typed()) {
      if (const Answer line = typed_line()) bytes_ = *line + '\n';
    } else if (bytes_.size() < size) {
      // BufferedInputStream waits for the first byte, and takes more only if it is there.
      if (bytes_.empty() || options_.streams.input || supervisor_.wait_to_read(STDIN_FILENO, {})) {
        if (!is_typed()) fill(size - bytes_.size());
      }
    }
    std::string taken = bytes_.substr(0, size);
    bytes_.erase(0, size);
    return taken;
  });
  return bytes.value_or("").substr(0, size);
}

// A desktop's dialog waits for a click, which an unattended run or a replay would never get.
Input::Answer Input::desktop_dialog(DialogKind kind, const std::string& message) {
  Screen* screen = stage_.present();
  if (screen == nullptr || options_.timeout || options_.keys) return std::nullopt;
  return screen->dialog(kind, message);
}

void Input::tell(DialogKind kind, const std::string& message) {
  if (desktop_dialog(kind, message)) return;
  const char* label = kind == DialogKind::Error     ? "Error: "
                      : kind == DialogKind::Warning ? "Warning: "
                                                    : "";
  output_.print_error(label + message + (message.ends_with('\n') ? "" : "\n"));
}

Input::Answer Input::confirm(const std::string& message) {
  if (Answer clicked = desktop_dialog(DialogKind::Confirm, message)) {
    return answer([&] { return clicked; });
  }
  return ask(std::string(java::trim(message)) + " [yes/no/cancel]");
}

Input::Answer Input::ask(const std::string& message) {
  const bool spaced = message.empty() || message.ends_with(' ') || message.ends_with('\n');
  output_.print_error(spaced ? message : message + " ");
  Answer line = read_line();
  if (!is_typed() || !line) output_.echo("\n");  // in place of the echo of Enter
  return line;
}

}  // namespace marsc::runtime
