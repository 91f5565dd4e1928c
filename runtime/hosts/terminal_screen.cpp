// The display in a terminal, with console text beside or below it. When the run ends, the last
// picture and all the text are printed as ordinary lines, so that neither is lost.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>

#include "runtime/hosts/canvas.h"
#include "runtime/hosts/host.h"
#include "runtime/hosts/terminal.h"
#include "runtime/hosts/terminal_keys.h"
#include "support/unicode.h"

namespace marsc::runtime {
namespace {

constexpr int narrowest_pane = 24, lowest_pane = 4, gutter = 2;
constexpr size_t most_lines = 500, longest_line = 4000, tab_width = 8;
constexpr size_t longest_transcript = 16 << 20;  // far more than a terminal's history holds

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Palette announced_palette() {
  // GNU screen passes on the COLORTERM of the terminal round it, but not the colours.
  if (!variable("STY").empty()) return Palette::Xterm256;
  const bool announced = variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit" ||
                         variable("TERM").ends_with("-direct");
  return announced ? Palette::TrueColour : Palette::Xterm256;
}

// The latest lines of console text, with no control characters left in them.
class Pane {
 public:
  bool empty() const { return lines_.size() == 1 && lines_[0].empty(); }

  void add(std::u16string_view text) {
    for (size_t i = 0; i < text.size(); ++i) {
      if (const size_t length = escape_sequence_length(text.substr(i)); length != 0) {
        i += length - 1;
      } else {
        add(text[i]);
      }
    }
  }

  void draw(Canvas& canvas, int left, int top, Extent size) const {
    std::deque<std::u16string_view> rows;
    for (auto line = lines_.rbegin(); line != lines_.rend() && std::ssize(rows) < size.height;
         ++line) {
      const size_t last_row = line->empty() ? 0 : (line->size() - 1) / size.width;
      for (size_t row = last_row + 1; row-- > 0 && std::ssize(rows) < size.height;) {
        rows.push_front(std::u16string_view(*line).substr(row * size.width, size.width));
      }
    }
    for (const std::u16string_view row : rows) canvas.write(left, top++, row);
  }

 private:
  void add(char16_t unit) {
    if (unit == '\n' || lines_.back().size() >= longest_line) lines_.emplace_back();
    if (lines_.size() > most_lines) lines_.pop_front();
    std::u16string& line = lines_.back();
    if (unit == '\f') {
      lines_.assign(1, {});  // as on MARS's character display
    } else if (unit == '\t') {
      line.append(tab_width - line.size() % tab_width, u' ');
    } else if (unit == '\b' && !line.empty()) {
      line.pop_back();
    } else if (unit >= ' ' && (unit < 0x7f || unit >= 0xa0)) {
      line += unit >= 0xd800 && unit <= 0xdfff ? u'?' : unit;
    }
  }

  std::deque<std::u16string> lines_ = {{}};
};

class TerminalScreen final : public Screen {
 public:
  TerminalScreen() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      taken_[stream] = isatty(stream) != 0;
    }
  }

  ~TerminalScreen() override {
    terminal_.release();
    if (std::ranges::any_of(picture_.colours, [](uint32_t colour) { return colour != 0; })) {
      Canvas last({pixels_.width, (pixels_.height + 1) / 2}, palette_);
      last.draw(picture_, pixels_);
      terminal_.write(last.as_lines());
    }
    terminal_.write(transcript_);
  }

  void show(const Picture& picture) override {
    picture_ = picture;
    paint();
  }

  std::vector<Event> wait(std::chrono::nanoseconds longest) override {
    if (terminal_.was_disturbed()) shown_ = Canvas(), stale_ = true;
    if (stale_) paint();
    const std::optional<std::string> bytes = terminal_.read(longest);
    if (!bytes) return {{Event::Kind::Close}};
    return keys_.decode(*bytes, std::chrono::steady_clock::now());
  }

  bool has_taken(int stream) const override { return taken_.at(stream); }

  void print(std::string_view text) override {
    if (transcript_.size() > longest_transcript) transcript_.erase(0, longest_transcript / 2);
    transcript_ += text;
    recall(text);
  }

  void recall(std::string_view text) override {
    pane_.add(to_utf16(text));
    stale_ = true;
  }

 private:
  void paint() {
    const auto [columns, rows] = terminal_.size();
    Canvas canvas({columns, rows}, palette_);
    pixels_ = fit(picture_, {columns, 2 * rows});
    const bool beside = columns - pixels_.width - gutter >= narrowest_pane;
    if (!beside && !pane_.empty()) {
      pixels_ = fit(picture_, {columns, 2 * std::max(1, rows - lowest_pane)});
    }
    canvas.draw(picture_, pixels_);

    const int left = beside ? pixels_.width + gutter : 0;
    const int top = beside ? 0 : (pixels_.height + 1) / 2;
    if (!pane_.empty()) {
      pane_.draw(canvas, left, top, {columns - left, rows - top});
    } else {
      canvas.write(left, top, u"Ctrl-C quits.");
      const bool shrunk = pixels_.width < static_cast<int>(picture_.columns);
      if (shrunk) canvas.write(left, top + 1, u"Shrunk to fit this terminal.");
    }
    terminal_.draw(canvas.changes_from(shown_));
    shown_ = std::move(canvas);
    stale_ = false;
  }

  Terminal terminal_{Terminal::Use::FullScreen};
  std::array<bool, 3> taken_ = {};
  Palette palette_ = announced_palette();
  TerminalKeys keys_;
  Picture picture_;
  Extent pixels_;
  Pane pane_;
  std::string transcript_;
  Canvas shown_;
  bool stale_ = false;
};

}  // namespace

std::unique_ptr<Screen> open_terminal_screen() { return std::make_unique<TerminalScreen>(); }

}  // namespace marsc::runtime
