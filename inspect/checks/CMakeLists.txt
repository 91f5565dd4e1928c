add_library(marsc_checks STATIC
  finding.cpp)
target_link_libraries(marsc_checks PUBLIC marsc_core marsc_frontend)
