#include "runtime/explain/describe.h"

#include <fmt/core.h>

#include "runtime/explain/words.h"
#include "support/java_numbers.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

constexpr const char *bold = "1", *red = "1;31", *cyan = "1;36";

std::string paint(bool colour, const char* style, std::string_view text) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string quoted_line(const isa::Program& program, isa::SourceLine source) {
  constexpr size_t longest = 200;
  const std::string_view text = java::trim(program.line_text(source));
  return fmt::format("{:>5} | {}\n", source.line, printable_line(text.substr(0, longest)));
}

std::string register_line(const std::vector<ShownRegister>& registers) {
  std::string text;
  for (const ShownRegister& shown : registers) {
    text += fmt::format("{}{} = {}", text.empty() ? "      | " : ", ", shown.name, shown.text);
  }
  return text.empty() ? "" : printable_line(text) + '\n';
}

std::string call_lines(const isa::Program& program, const ShownCall& open) {
  std::string text = fmt::format("  in '{}'", printable_line(open.routine));
  if (open.call != nullptr) text += ", called from " + place_of(program, line_of(*open.call));
  if (open.count > 1) text += fmt::format(" ({} calls deep)", open.count);
  if (open.omitted > 0) text += fmt::format("\n  ... {} more calls ...", open.omitted);
  return text + '\n';
}

// All that follows the first line.
std::string details(const isa::Program& program, const Explanation& explanation, bool colour) {
  const isa::Statement* statement = explanation.statement;
  std::string text = statement != nullptr ? quoted_line(program, statement->source) : "";
  text += register_line(explanation.registers);
  if (statement != nullptr && statement->macro_call.line != 0) {
    text += paint(colour, bold, place_of(program, statement->macro_call) + ": ") +
            paint(colour, cyan, "note: ") + "in the macro called here\n" +
            quoted_line(program, statement->macro_call);
  }
  for (const ShownCall& open : explanation.calls) text += call_lines(program, open);
  if (explanation.advice.empty()) return text;
  return text + paint(colour, cyan, "help: ") + printable_line(explanation.advice) + '\n';
}

}  // namespace

std::string describe_fault(const isa::Program& program, const Explanation& fault, bool colour) {
  const bool placed = fault.statement != nullptr;
  return (placed ? paint(colour, bold, place_of(program, fault.statement->source) + ": ") : "") +
         paint(colour, red, "run-time error: ") + paint(colour, bold, printable_line(fault.cause)) +
         (placed ? "" : fmt::format(" at {:#010x}", fault.pc)) + '\n' +
         details(program, fault, colour);
}

std::string describe_stop(const isa::Program& program, std::string_view reason,
                          const Explanation& stop, bool colour) {
  const std::string place = stop.statement != nullptr ? place_of(program, stop.statement->source)
                                                      : fmt::format("{:#010x}", stop.pc);
  const std::string heading =
      fmt::format("{}, {} {}", reason, stop.has_begun ? "at" : "before", place);
  return paint(colour, bold, heading) + '\n' + details(program, stop, colour);
}

std::string place_of(const isa::Program& program, isa::SourceLine source) {
  return fmt::format("{}:{}", printable_line(program.files[source.file].path), source.line);
}

}  // namespace marsc::runtime
