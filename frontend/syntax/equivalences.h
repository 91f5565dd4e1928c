// The `.eqv` names of one file, and the way from a line's text to its final tokens.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/source/context.h"
#include "frontend/syntax/token.h"

namespace marsc::frontend {

struct LexedLine {
  Line line;
  std::vector<Token> tokens;
  bool has_comment = false;

  // Replaces the tokens with those of `line.text`.
  void lex(Context& context);
};

class Equivalences {
 public:
  struct Definition {
    std::string_view text;
    isa::SourceLine source;
  };

  // Records the line if it is an `.eqv`, and otherwise rewrites it until no such name is left. Then
  // reports its invalid tokens, or mends those whose meaning is plain.
  void process(Context& context, LexedLine& lexed);

  const Definition* find(std::string_view name) const;
  // A help note for a name where a number, a register or a known label should be.
  std::string name_hint(const Context& context, std::string_view name) const;
  void for_each_name(const auto& visit) const {
    for (const auto& [name, definition] : definitions_) visit(name);
  }

 private:
  bool define(Context& context, const LexedLine& lexed);
  const Token* first_name(Tokens tokens) const;
  void substitute(Context& context, LexedLine& lexed) const;
  void mend(Context& context, LexedLine& lexed) const;

  std::unordered_map<std::string_view, Definition> definitions_;
};

}  // namespace marsc::frontend
