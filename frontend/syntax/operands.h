// Matches a statement's tokens against the forms of its mnemonic, as MARS's OperandFormat does.
#pragma once

#include "frontend/instructions/forms.h"
#include "frontend/syntax/token.h"

namespace marsc::frontend {

bool fits(const Token& token, char slot);

// How many of the operands fit before one does not, or either side runs out.
size_t fitting_prefix(const Form& form, Tokens operands);

// The first form that the operands fit, or null.
const Form* choose_form(const Mnemonic& mnemonic, Tokens operands);

// The label's address is left for the caller to fill in.
Operands read_operands(const Form& form, Tokens operands);

}  // namespace marsc::frontend
