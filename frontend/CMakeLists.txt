add_library(marsc_frontend STATIC
  assemble.cpp
  data_image.cpp
  data_segment.cpp
  display_comments.cpp
  display_phrases.cpp
  entry_point.cpp
  equivalences.cpp
  file_order.cpp
  forms.cpp
  hints.cpp
  lexer.cpp
  macros.cpp
  numbers.cpp
  operand_errors.cpp
  parser.cpp
  pseudo_instructions.cpp
  reading.cpp
  render.cpp
  reporter.cpp
  sources.cpp
  symbols.cpp
  text_segment.cpp
  unicode.cpp
  unit.cpp)
target_link_libraries(marsc_frontend PUBLIC marsc_isa)
