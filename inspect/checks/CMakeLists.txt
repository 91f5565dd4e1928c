add_library(marsc_checks STATIC
  certain.cpp
  checker.cpp
  conventions.cpp
  finding.cpp
  log.cpp
  messages.cpp
  objects.cpp
  watch/bounds.cpp
  watch/calls.cpp
  watch/step.cpp
  watch/values.cpp)
target_link_libraries(marsc_checks PUBLIC marsc_core marsc_frontend)
