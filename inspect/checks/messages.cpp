#include "inspect/checks/messages.h"

#include <fmt/core.h>

#include "inspect/checks/conventions.h"
#include "isa/register_use.h"
#include "runtime/explain/words.h"

namespace marsc::inspect {
namespace {

using runtime::bytes_words;
using runtime::routine_name;

void note(Finding& finding, Place place, std::string text) {
  if (place != nullptr) finding.notes.push_back({runtime::line_of(*place), std::move(text)});
}

std::string_view words_for(Use use) {
  switch (use) {
    case Use::Branch: return "this branch";
    case Use::Address: return "this address";
    case Use::Output: return "what is drawn here";
    default: return "this syscall";
  }
}

std::string words_for(const Object& object) {
  if (object.label != nullptr) return fmt::format("'{}'", object.label->name);
  return fmt::format("the heap block at {:#010x}", object.first);
}

void note(Finding& finding, const Object& object, std::string_view text) {
  if (object.label != nullptr) {
    finding.notes.push_back({object.label->source, fmt::format("{} {}", words_for(object), text)});
  } else {
    note(finding, object.allocation, fmt::format("{} {}", words_for(object), text));
  }
}

}  // namespace

Finding overwritten_return_address(const isa::Program& program, std::optional<uint32_t> routine,
                                   Place call, Place jump) {
  Finding finding{Mistake::ReturnAddress, call, {}};
  if (routine) {
    const std::string name = routine_name(program, *routine);
    finding.message = fmt::format("this call overwrites the $ra that '{}' needs to return", name);
    finding.fix = fmt::format(
        "save $ra on the stack at the start of '{}', and load it back before it returns", name);
  } else {
    finding.message = "the program returns to this call again, after the call has finished";
    finding.fix =
        "nothing called the code that returns: enter a routine only with 'jal', and end the "
        "program with syscall 10";
  }
  note(finding, jump, "so this goes back to just after that call");
  return finding;
}

Finding unbalanced_stack(const isa::Program& program, uint32_t routine, int32_t moved, Place call,
                         Place jump) {
  Finding finding{
      Mistake::StackPointer, jump,
      fmt::format("'{}' returns with $sp {} {} than it was given", routine_name(program, routine),
                  bytes_words(moved), moved < 0 ? "lower" : "higher")};
  note(finding, call, "after this call, the caller's words are not where it expects them");
  finding.fix = "on every way out of the routine, add to $sp exactly what was taken from it";
  return finding;
}

Finding lost_register(const isa::Program& program, const Loss& loss) {
  const std::string r = runtime::register_name(loss.r);
  const std::string routine = routine_name(program, loss.routine);
  if (holds(saved_registers, loss.r)) {
    Finding finding{Mistake::SavedRegister, loss.overwrite,
                    fmt::format("'{}' changes {} and does not restore it, but its caller needs it",
                                routine, r)};
    note(finding, loss.set, fmt::format("the caller sets {} here", r));
    note(finding, loss.call, "makes this call");
    note(finding, loss.read, "and then reads it here");
    finding.fix = fmt::format(
        "save {} on the stack at the start of '{}' and load it back before it returns, or use a "
        "$t register",
        r, routine);
    return finding;
  }
  Finding finding{Mistake::LostTemporary, loss.read,
                  fmt::format("{} no longer holds its value: '{}' has overwritten it", r, routine)};
  note(finding, loss.set, fmt::format("{} is set here", r));
  note(finding, loss.call, "then comes this call");
  note(finding, loss.overwrite, "which overwrites it here");
  finding.fix =
      "a call may change any $t or $a register: set it again after the call, or keep "
      "the value in an $s register or on the stack";
  return finding;
}

Finding unset_register(uint8_t r, Use use, Place place) {
  namespace bit = isa::register_bit;
  const std::string name = r < bit::floating ? runtime::register_name(r)
                           : r < bit::hi     ? fmt::format("$f{}", r - bit::floating)
                           : r < bit::flags  ? "HI or LO"
                                             : fmt::format("condition flag {}", r - bit::flags);
  return {.kind = Mistake::Unset,
          .statement = place,
          .message = fmt::format("{} depends on {}, which was never set", words_for(use), name),
          .fix = r < bit::hi      ? fmt::format("give {} a value first, even if that is 0; or was "
                                                     "another register meant?",
                                                name)
                 : r < bit::flags ? "multiply or divide first"
                                  : "compare first, as with 'c.lt.s'"};
}

Finding unset_stack_word(Place load, Use use, Place place) {
  Finding finding{
      Mistake::Unset, place,
      fmt::format("{} depends on a word of the stack that was never set", words_for(use))};
  note(finding, load, "the word is loaded here");
  finding.fix = "store it first, and see that the load has the same offset and $sp as the store";
  return finding;
}

Finding overrun(const Object& object, const Object* other, uint32_t address, bool stores,
                Place access) {
  const auto offset = static_cast<int32_t>(address - object.first);
  Finding finding{Mistake::Overrun, access,
                  fmt::format("this {} {} of {}", stores ? "writes" : "reads",
                              offset < 0 ? "before the start" : "past the end", words_for(object))};
  if (other != nullptr) finding.message += ", in " + words_for(*other);
  note(finding, object,
       offset < 0 ? fmt::format("starts {} later", bytes_words(offset))
                  : fmt::format("has {}, and the access is at offset {}",
                                bytes_words(object.end - object.first), offset));
  if (other != nullptr) note(finding, *other, "starts here");
  finding.fix = offset < 0 ? "keep the index from going below 0"
                : access != nullptr && access->instruction.op == isa::Op::Syscall && !stores
                    ? "end a string with a zero byte, as '.asciiz' does, and keep a length within "
                      "the data"
                    : "stop the index or the loop sooner, or reserve more: sizes are in bytes, and "
                      "a word takes 4";
  return finding;
}

Finding off_display(const isa::Display& display, bool is_stated, uint32_t address, Place store) {
  const int64_t unit = static_cast<int32_t>(address - display.base) >> 2;
  const int64_t columns = display.columns();
  const int64_t row = (unit < 0 ? unit - columns + 1 : unit) / columns;
  return {.kind = Mistake::OffDisplay,
          .statement = store,
          .message = fmt::format("this draws {} the display, in row {}, column {}",
                                 unit < 0 ? "above" : "below", row, unit - row * columns),
          .fix = fmt::format("keep to rows 0 to {} and columns 0 to {}{}", display.rows() - 1,
                             columns - 1,
                             is_stated ? "" : "; if the display has another size, give --display")};
}

Finding endless_loop(Place jump, Place start) {
  Finding finding{Mistake::EndlessLoop, jump,
                  "this loop never ends: nothing that could end it changes from round to round"};
  if (start != nullptr && jump != nullptr && runtime::line_of(*start) != runtime::line_of(*jump)) {
    note(finding, start, "it goes back to here");
    finding.fix = "change what the loop tests inside it, and set that up before the loop's label";
  } else {
    finding.fix = "to end the program, use syscall 10";
  }
  return finding;
}

}  // namespace marsc::inspect
