// Says what is wrong with an instruction whose operands fit none of its forms.
#pragma once

#include "frontend/syntax/equivalences.h"

namespace marsc::frontend {

// `tokens` starts with the mnemonic.
void report_operands(Context& context, const Line& line, Tokens tokens,
                     const Equivalences& equivalences);

}  // namespace marsc::frontend
