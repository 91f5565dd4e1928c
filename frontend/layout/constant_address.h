// Loads and stores whose address is a plain number, which is usually a slip for `li`.
#pragma once

#include <optional>

#include "frontend/instructions/pseudo_instructions.h"
#include "frontend/source/context.h"
#include "frontend/syntax/token.h"

namespace marsc::frontend {

// One that is certain to raise an address error.
struct DoomedAccess {
  Line line;
  std::string_view mnemonic;
  std::string_view value;    // the register that is loaded or stored
  std::string_view address;  // as it is spelt
  std::string reason;
  isa::Instruction access;

  void report(Context& context) const;
};

// `expansion` is that of the statement whose `operands` were read from `tokens`.
std::optional<DoomedAccess> find_doomed_access(const Line& line, const Token& mnemonic,
                                               Tokens tokens, const Operands& operands,
                                               const Emitter& expansion);

}  // namespace marsc::frontend
