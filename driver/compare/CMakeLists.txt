# What `marsc diff` and `marsc bench` share.
add_library(marsc_compare STATIC
  difference.cpp
  divergence.cpp
  real_mars.cpp
  scenario.cpp
  stand_in.cpp
  transcript.cpp
  verdict.cpp)
target_link_libraries(marsc_compare PUBLIC marsc_runtime)

file(READ MarsReplay.java replay)
file(CONFIGURE OUTPUT MarsReplay.inc CONTENT "R\"java(@replay@)java\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS MarsReplay.java)
target_include_directories(marsc_compare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
