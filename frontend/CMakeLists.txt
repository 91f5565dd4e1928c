add_library(marsc_frontend STATIC
  assemble.cpp
  diagnostics/nearest.cpp
  diagnostics/render.cpp
  display/display_comments.cpp
  display/display_phrases.cpp
  instructions/forms.cpp
  instructions/pseudo_instructions.cpp
  layout/data_image.cpp
  layout/data_segment.cpp
  layout/entry_point.cpp
  layout/file_order.cpp
  layout/parser.cpp
  layout/symbols.cpp
  layout/text_segment.cpp
  source/characters.cpp
  source/reading.cpp
  source/reporter.cpp
  source/sources.cpp
  syntax/equivalences.cpp
  syntax/hints.cpp
  syntax/lexer.cpp
  syntax/macros.cpp
  syntax/numbers.cpp
  syntax/operand_errors.cpp
  syntax/operands.cpp
  syntax/unit.cpp)
target_link_libraries(marsc_frontend PUBLIC marsc_isa)
