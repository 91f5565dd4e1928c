// Guesses at what the author meant, as help notes. Each gives an empty string if it has no idea.
#pragma once

#include <string>
#include <string_view>

#include "frontend/context.h"
#include "frontend/syntax/token.h"

namespace marsc::frontend {

class Equivalences;
class Macros;
struct Unit;

// Finds the known word that a wrong one is most likely a slip for.
class Nearest {
 public:
  explicit Nearest(std::string_view word);

  void consider(std::string_view known);
  std::string hint() const;

 private:
  std::string_view word_;
  std::string best_;
  size_t best_cost_;
};

// Reports the first invalid token of the line; in MARS's way, all of them.
void report_invalid(Context& context, const Line& line, Tokens tokens);
// Warns of an address from `label` to `number` that MARS would want spelt otherwise.
void report_offset(Context& context, const Line& line, const Token& label, const Token& number,
                   int32_t offset);

// For a line of text that starts with no instruction, directive or macro.
std::string statement_hint(const Context& context, const Unit& unit, const Macros& macros,
                           Tokens tokens);
std::string directive_hint(std::string_view word);
// For a name where a number, a register or a known label should be.
std::string name_hint(const Context& context, std::string_view name,
                      const Equivalences& equivalences);
// For a word that cannot name something because it already means something else.
std::string reserved_hint(const Token& word);
std::string parameter_hint(const Token& parameter);
// For an operand of `.word`, `.half` or `.byte`.
std::string value_hint(const Token& value);

}  // namespace marsc::frontend
