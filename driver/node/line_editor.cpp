// The few keys of a line editor that a prompt needs. A line too long for the terminal slides.
#include "driver/inspect/line_editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/hosts/terminal/terminal.h"
#include "support/unicode.h"

namespace marsc::driver {
namespace {

using namespace std::chrono_literals;

constexpr char control(char letter) { return static_cast<char>(letter - '@'); }
constexpr char rub_out = 127;

// The keys that send a sequence, as the control keys that do the same. Delete alone has none.
constexpr char delete_key = control('\\');
constexpr std::pair<std::string_view, char> sequences[] = {
    {"A", control('P')},  {"B", control('N')},  {"C", control('F')},
    {"D", control('B')},  {"H", control('A')},  {"F", control('E')},
    {"1~", control('A')}, {"4~", control('E')}, {"3~", delete_key}};

class Editor {
 public:
  std::optional<std::string> read(const LineRequest& request) {
    const auto terminal = runtime::hold_terminal(runtime::Terminal::Use::KeysOnly);
    left_ = right_ = "";
    recalled_ = past_.size();
    while (true) {
      while (!typed_.empty() && typed_[0] != '\n') {
        const char key = take_key();
        if (key == control('D') && left_.empty() && right_.empty()) return std::nullopt;
        key == '\t' ? void(left_ += request.completion(left_)) : obey(key);
      }
      terminal->write(drawing(request.prompt, terminal->size().columns));
      if (!typed_.empty()) break;
      while (typed_.empty()) {
        const std::optional<std::string> bytes = terminal->read(20ms);
        if (!bytes || !request.attend()) return std::nullopt;
        typed_ = *bytes;
      }
    }
    typed_.erase(0, 1);
    terminal->write("\n");
    std::string line = left_ + right_;
    if (!line.empty() && (past_.empty() || past_.back() != line)) past_.push_back(line);
    return line;
  }

 private:
  char take_key() {
    const char first = typed_[0];
    const bool is_sequence = typed_.starts_with("\x1b[") || typed_.starts_with("\x1bO");
    const size_t size =
        is_sequence ? std::min(typed_.find_first_not_of("0123456789;", 2), typed_.size()) + 1 : 1;
    const std::string name = is_sequence ? typed_.substr(2, size - 2) : "";
    typed_.erase(0, size);
    for (const auto& [sequence, key] : sequences) {
      if (name == sequence) return key;
    }
    return first;
  }

  std::string take_left() {
    size_t start = left_.empty() ? 0 : left_.size() - 1;
    while (start > 0 && is_continuation(left_[start])) --start;
    std::string character = left_.substr(start);
    left_.resize(start);
    return character;
  }

  std::string take_right() {
    std::string_view rest = right_;
    if (!rest.empty()) take_character(rest);
    std::string character = right_.substr(0, right_.size() - rest.size());
    right_.erase(0, character.size());
    return character;
  }

  void recall(size_t index) {
    if (index > past_.size()) return;
    recalled_ = index;
    left_ = index < past_.size() ? past_[index] : "";
    right_.clear();
  }

  void obey(char key) {
    switch (key) {
      case control('A'): right_.insert(0, std::exchange(left_, {})); break;
      case control('E'): left_ += std::exchange(right_, {}); break;
      case control('B'): right_.insert(0, take_left()); break;
      case control('F'): left_ += take_right(); break;
      case control('P'): recall(recalled_ - 1); break;
      case control('N'): recall(recalled_ + 1); break;
      case control('U'): left_.clear(); break;
      case control('K'): right_.clear(); break;
      case control('W'): left_.resize(left_.rfind(' ', left_.find_last_not_of(' ')) + 1); break;
      case control('H'):
      case rub_out: take_left(); break;
      case control('D'):
      case delete_key: take_right(); break;
      default:
        if (!is_ascii(key) || key >= ' ') left_ += key;
    }
  }

  std::string drawing(std::string_view prompt, int columns) const {
    const size_t room = std::max<int>(columns - static_cast<int>(prompt.size()) - 1, 1);
    std::string_view left = left_, right = right_, cut = right_;
    while (display_width(left) > room) take_character(left);
    for (size_t used = display_width(left); !cut.empty() && used < room; ++used)
      take_character(cut);
    right.remove_suffix(cut.size());
    return fmt::format("\r{0}{1}{2}\x1b[K\r{0}{1}", prompt, left, right);
  }

  std::string typed_;  // and not yet obeyed, as when several lines are pasted
  std::string left_;   // of the cursor
  std::string right_;
  std::vector<std::string> past_;
  size_t recalled_ = 0;
};

}  // namespace

std::optional<std::string> edit_line(const LineRequest& request) {
  static Editor editor;
  return editor.read(request);
}

}  // namespace marsc::driver
