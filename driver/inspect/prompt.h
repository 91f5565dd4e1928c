// The debugger's commands: a line goes in, and text comes out.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/inspect/wording.h"
#include "inspect/debugger/phrases.h"

namespace marsc::driver {

class Prompt {
 public:
  // `travel` has the debugger proceed until it stops.
  Prompt(inspect::Debugger& debugger, const isa::Display& display, const Wording& wording,
         std::function<inspect::Stop()> travel);

  // Throws std::runtime_error for a mistake in the line.
  std::string obey(std::string_view line);
  bool has_quit() const { return has_quit_; }
  // What Enter alone stands for.
  const std::string& repeat() const { return repeat_; }
  // The ways in which a command or a label could finish the last word.
  std::vector<std::string> completions(std::string_view line) const;

 private:
  using Phrase = inspect::Phrase;
  struct Command {
    std::string_view name;
    std::string_view alias;
    std::string_view operands;
    std::string_view help;
    std::string (Prompt::*obey)(Phrase&);
    bool repeats = false;
  };
  static std::span<const Command> commands();
  static const Command& find(std::string_view word);

  std::string moved() { return wording_.stop(travel_()); }
  template <void (inspect::Debugger::*Order)()>
  std::string move(Phrase& phrase);
  template <void (inspect::Debugger::*Order)(uint64_t)>
  std::string move_by(Phrase& phrase);
  std::string go_to(Phrase& phrase);
  std::string frame(Phrase& phrase);

  std::string add(inspect::Point point, Phrase& phrase);
  std::string points() const;
  std::string break_at(Phrase& phrase);
  std::string watch(Phrase& phrase);
  std::string remove(Phrase& phrase);

  inspect::Place row(Phrase& phrase) const;
  std::string print(Phrase& phrase);
  std::string why(Phrase& phrase);
  std::string set(Phrase& phrase);
  std::string where(Phrase& phrase);
  std::string registers(Phrase& phrase);
  std::string list(Phrase& phrase);
  std::string help(Phrase& phrase);
  std::string quit(Phrase& phrase);

  inspect::Debugger& debugger_;
  const isa::Program& program_;
  isa::Display display_;
  const Wording& wording_;
  std::function<inspect::Stop()> travel_;
  uint32_t file_ = 0;  // of the latest stop that had a line
  std::string repeat_;
  bool has_quit_ = false;
};

}  // namespace marsc::driver
