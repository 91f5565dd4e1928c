// A mistake that the checks have found, as a value.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "isa/program.h"

namespace marsc::inspect {

enum class Mistake : uint8_t {
  ReturnAddress,
  StackPointer,
  SavedRegister,
  LostTemporary,
  Unset,
  Overrun,
  OffDisplay,
  EndlessLoop,
};

// As reports, options and comments spell them.
inline constexpr std::array<std::string_view, 8> mistake_names = {
    "return-address", "stack-pointer", "saved-register", "lost-temporary",
    "unset",          "overrun",       "off-display",    "endless-loop"};

using MistakeSet = std::bitset<mistake_names.size()>;

constexpr std::string_view name_of(Mistake kind) {
  return mistake_names[static_cast<size_t>(kind)];
}
std::optional<Mistake> find_mistake(std::string_view name);

struct Finding {
  // Another line that is involved.
  struct Note {
    isa::SourceLine line;
    std::string text;
  };

  Mistake kind;
  const isa::Statement* statement;  // the one to blame, which may have run long before
  std::string message;
  std::vector<Note> notes = {};
  std::string fix = {};

  // The statement's, or that of the macro call that it came from.
  isa::SourceLine line() const;
};

// A warning, for frontend::render.
frontend::Diagnostic to_diagnostic(const isa::Program& program, const Finding& finding);

}  // namespace marsc::inspect
