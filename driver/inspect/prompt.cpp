#include "driver/inspect/prompt.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "frontend/diagnostics/nearest.h"
#include "runtime/explain/words.h"
#include "support/java_numbers.h"
#include "support/unicode.h"

namespace marsc::driver {
namespace {

using inspect::Debugger;
using inspect::Place;

constexpr uint32_t listed_lines = 11;

constexpr std::string_view terms = R"(
A step is one machine instruction; a line such as `la` takes two.
WHERE      12, game.asm:12, or a label
THING      $t0, $f2, score, score+4, 8($sp), 0x10010000, or pixel X Y
           Memory may have a count after it, as in `print board 9`.
CONDITION  $t0 == 5, or lives < 1 && $a0 != 'q'; &score is an address
)";

}  // namespace

std::span<const Prompt::Command> Prompt::commands() {
  // clang-format off
  static constexpr Command table[] = {
      {"break",     "b",  "WHERE [if CONDITION]", "stop before a line",                       &Prompt::break_at},
      {"watch",     "w",  "THING [if CONDITION]", "stop when it changes",                     &Prompt::watch},
      {"delete",    "d",  "[NUMBER]",             "remove a breakpoint or watch, or all",     &Prompt::remove},
      {"continue",  "c",  "",                     "run on; Ctrl-C stops",                     &Prompt::move<&Debugger::resume>, true},
      {"step",      "s",  "[N]",                  "go on by one step, or N",                  &Prompt::move_by<&Debugger::step>, true},
      {"next",      "n",  "",                     "go to the next line, over any call",       &Prompt::move<&Debugger::next>, true},
      {"finish",    "",   "",                     "run until this routine returns",           &Prompt::move<&Debugger::finish>, true},
      {"back",      "",   "[N]",                  "undo one step, or N",                      &Prompt::move_by<&Debugger::back>, true},
      {"reverse",   "rc", "",                     "run backwards to a breakpoint or watch",   &Prompt::move<&Debugger::reverse>, true},
      {"goto",      "",   "STEP",                 "go to that step, before or after this one", &Prompt::go_to},
      {"frame",     "",   "N",                    "go to the end of the game's Nth frame",    &Prompt::frame},
      {"why",       "",   "THING",                "name the instruction that last wrote it",  &Prompt::why},
      {"print",     "p",  "THING",                "show it in decimal and hexadecimal",       &Prompt::print},
      {"set",       "",   "THING = VALUE",        "change it, which starts a new future",     &Prompt::set},
      {"where",     "bt", "",                     "show this line and the open calls",        &Prompt::where},
      {"registers", "r",  "",                     "show them all",                            &Prompt::registers},
      {"list",      "l",  "[WHERE]",              "show the source",                          &Prompt::list},
      {"help",      "?",  "[COMMAND]",            "show this",                                &Prompt::help},
      {"quit",      "exit", "",                   "leave, as Ctrl-D does",                    &Prompt::quit},
  };
  // clang-format on
  return table;
}

Prompt::Prompt(Debugger& debugger, const isa::Display& display, const Wording& wording,
               std::function<inspect::Stop()> travel)
    : debugger_(debugger),
      program_(debugger.session().program()),
      display_(display),
      wording_(wording),
      travel_(std::move(travel)) {}

// By its alias, or by any start of its name that no other has.
const Prompt::Command& Prompt::find(std::string_view word) {
  std::vector<const Command*> found;
  frontend::Nearest nearest(word);
  for (const Command& command : commands()) {
    if (word == command.alias) return command;
    if (command.name.starts_with(word)) found.push_back(&command);
    nearest.consider(command.name);
  }
  if (found.size() == 1) return *found[0];
  if (!found.empty()) {
    throw std::runtime_error(
        fmt::format("'{}' may be '{}' or '{}'", word, found[0]->name, found[1]->name));
  }
  const std::string hint = word == "run" ? "did you mean 'continue'?" : nearest.hint();
  throw std::runtime_error(
      fmt::format("'{}' is not a command; {}", word, hint.empty() ? "'help' lists them" : hint));
}

std::string Prompt::obey(std::string_view line) {
  line = java::trim(line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line);
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '#' && (i == 0 || line[i - 1] != '\'')) line = line.substr(0, i);
  }
  if (line.empty()) return "";
  repeat_.clear();
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const Command& command = find(lower_case(word));
  if (const isa::Statement* here = wording_.statement()) file_ = runtime::line_of(*here).file;
  Phrase phrase(program_, display_, file_, line.substr(word.size()));
  std::string reply = (this->*command.obey)(phrase);
  if (command.repeats) repeat_ = line;
  return reply;
}

std::vector<std::string> Prompt::completions(std::string_view line) const {
  const std::string_view start = line.substr(line.find_last_of(" &(:") + 1);
  std::vector<std::string> words;
  const auto consider = [&](std::string_view word) {
    if (word.starts_with(start)) words.emplace_back(word.substr(start.size()));
  };
  if (start.size() == line.size()) {
    for (const Command& command : commands()) consider(command.name);
  } else {
    for (const isa::Symbol& symbol : program_.symbols) consider(symbol.name);
  }
  return words;
}

template <void (Debugger::*Order)()>
std::string Prompt::move(Phrase& phrase) {
  phrase.expect_end();
  (debugger_.*Order)();
  return moved();
}

template <void (Debugger::*Order)(uint64_t)>
std::string Prompt::move_by(Phrase& phrase) {
  const uint64_t count = phrase.is_over() ? 1 : phrase.natural("a number of steps");
  phrase.expect_end();
  (debugger_.*Order)(count);
  return moved();
}

std::string Prompt::go_to(Phrase& phrase) {
  const uint64_t step = phrase.natural("the number of a step");
  phrase.expect_end();
  debugger_.go_to(step);
  return moved();
}

std::string Prompt::frame(Phrase& phrase) {
  const uint64_t frame = phrase.natural("the number of a frame");
  phrase.expect_end();
  debugger_.go_to_frame(frame);
  return moved();
}

std::string Prompt::add(inspect::Point point, Phrase& phrase) {
  point.condition_text = phrase.rest();
  point.condition = phrase.condition();
  return wording_.point(debugger_.add(std::move(point)));
}

std::string Prompt::points() const {
  std::string text;
  for (const inspect::Point& point : debugger_.points()) text += wording_.point(point);
  return text.empty() ? "There is no breakpoint or watch.\n" : text;
}

std::string Prompt::break_at(Phrase& phrase) {
  return phrase.is_over() ? points() : add({.addresses = phrase.location()}, phrase);
}

std::string Prompt::watch(Phrase& phrase) {
  return phrase.is_over() ? points() : add({.place = phrase.row()}, phrase);
}

std::string Prompt::remove(Phrase& phrase) {
  if (phrase.is_over()) {
    while (!debugger_.points().empty()) debugger_.remove(debugger_.points().back().number);
  }
  while (!phrase.is_over()) {
    const uint64_t number = phrase.natural("the number of a breakpoint or watch");
    if (number > UINT32_MAX || !debugger_.remove(number)) {
      throw std::runtime_error(fmt::format("there is no breakpoint or watch {}", number));
    }
  }
  return points();
}

Place Prompt::row(Phrase& phrase) const {
  const Place place = phrase.row();
  phrase.expect_end();
  return place.fixed_in(debugger_.session().machine());
}

std::string Prompt::print(Phrase& phrase) {
  if (!phrase.accept("&")) return wording_.value(row(phrase));
  const Place place = row(phrase);
  if (place.kind != Place::Kind::Memory) throw std::runtime_error("a register has no address");
  return fmt::format("&{0} = {1} ({1:#010x})\n", place.name, place.where);
}

std::string Prompt::why(Phrase& phrase) {
  const Place place = row(phrase);
  debugger_.why(place);
  const inspect::Stop stop = travel_();
  return stop.reason == inspect::Stop::Reason::Answered ? wording_.answer(place, stop)
                                                        : wording_.stop(stop);
}

std::string Prompt::set(Phrase& phrase) {
  const runtime::Machine& machine = debugger_.session().machine();
  const Place place = phrase.place().fixed_in(machine);
  phrase.accept("=");
  const uint64_t bits = phrase.value_for(place, machine);
  phrase.expect_end();
  debugger_.set(place, bits);
  return place.kind == Place::Kind::ProgramCounter ? wording_.position() : wording_.value(place);
}

std::string Prompt::where(Phrase& phrase) {
  phrase.expect_end();
  const std::string calls = wording_.calls(debugger_.open_calls());
  return wording_.position() + calls;
}

std::string Prompt::registers(Phrase& phrase) {
  phrase.expect_end();
  return wording_.registers();
}

std::string Prompt::list(Phrase& phrase) {
  const isa::Statement* middle =
      phrase.is_over() ? wording_.statement() : program_.statement_at(phrase.location().front());
  phrase.expect_end();
  if (middle == nullptr) throw std::runtime_error("there is no source for this instruction");
  return wording_.listing(runtime::line_of(*middle), listed_lines);
}

std::string Prompt::help(Phrase& phrase) {
  const Command* only = phrase.is_over() ? nullptr : &find(phrase.rest());
  std::string text;
  for (const Command& command : commands()) {
    if (only != nullptr && only != &command) continue;
    text += fmt::format("{:<28}{:<5}{}\n", fmt::format("{} {}", command.name, command.operands),
                        command.alias, command.help);
  }
  return text + std::string(terms);
}

std::string Prompt::quit(Phrase& phrase) {
  phrase.expect_end();
  has_quit_ = true;
  return "";
}

}  // namespace marsc::driver
