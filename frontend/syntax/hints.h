// Guesses at what the author meant, as help notes. Each gives an empty string if it has no idea.
#pragma once

#include <string>
#include <string_view>

#include "frontend/source/context.h"
#include "frontend/syntax/token.h"

namespace marsc::frontend {

// Reports the first invalid token of the line; in MARS's way, all of them.
void report_invalid(Context& context, const Line& line, Tokens tokens);
// Warns of an address from `label` to `number` that MARS would want spelt otherwise.
void report_offset(Context& context, const Line& line, const Token& label, const Token& number,
                   int32_t offset);

// For a line of text that starts with no instruction, directive or known macro.
std::string statement_hint(Tokens tokens, std::span<const std::string_view> macro_names);
std::string directive_hint(std::string_view word);
// For a name that may be a slip for a register.
std::string register_hint(std::string_view name);
// For a word that cannot name something because it already means something else.
std::string reserved_hint(const Token& word);
std::string parameter_hint(const Token& parameter);
// For an operand of `.word`, `.half` or `.byte`.
std::string value_hint(const Token& value);

}  // namespace marsc::frontend
