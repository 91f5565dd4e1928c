add_library(marsc_frontend STATIC
  assemble.cpp
  diagnostics/hints.cpp
  diagnostics/render.cpp
  diagnostics/reporter.cpp
  display/display_comments.cpp
  display/display_phrases.cpp
  instructions/forms.cpp
  instructions/operand_errors.cpp
  instructions/pseudo_instructions.cpp
  layout/data_image.cpp
  layout/data_segment.cpp
  layout/entry_point.cpp
  layout/symbols.cpp
  layout/text_segment.cpp
  source/file_order.cpp
  source/reading.cpp
  source/sources.cpp
  syntax/equivalences.cpp
  syntax/lexer.cpp
  syntax/macros.cpp
  syntax/numbers.cpp
  syntax/parser.cpp
  syntax/unit.cpp)
target_link_libraries(marsc_frontend PUBLIC marsc_isa)
