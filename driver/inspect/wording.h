// The debugger's data as text for a terminal. Each function gives whole lines.
#pragma once

#include <span>
#include <string>

#include "inspect/debugger/debugger.h"

namespace marsc::driver {

class Wording {
 public:
  Wording(const inspect::Debugger& debugger, bool colour)
      : debugger_(debugger), program_(debugger.session().program()), colour_(colour) {}

  // The line that is about to run, or the last if the program has exited. Null if there is none.
  const isa::Statement* statement() const;

  std::string position() const;
  std::string stop(const inspect::Stop& stop) const;
  std::string answer(const inspect::Place& asked, const inspect::Stop& stop) const;
  std::string point(const inspect::Point& point) const;
  std::string value(const inspect::Place& place) const;
  std::string registers() const;
  std::string calls(std::span<const inspect::OpenCall> calls) const;
  // So many lines of the source round that one.
  std::string listing(isa::SourceLine middle, uint32_t count) const;

 private:
  const runtime::Machine& machine() const { return debugger_.session().machine(); }
  std::string paint(const char* style, std::string_view text) const;
  std::string heading(const isa::Statement* statement, inspect::Moment moment) const;
  std::string quote(const isa::Statement* statement) const;
  std::string operands() const;
  std::string bits(const inspect::Place& place, uint64_t bits) const;
  std::string name_within(const inspect::Place& whole, const inspect::Place& part) const;
  std::string watch(const inspect::Stop& stop) const;
  std::string ending(const runtime::Progress& progress) const;

  const inspect::Debugger& debugger_;
  const isa::Program& program_;
  bool colour_;
};

}  // namespace marsc::driver
