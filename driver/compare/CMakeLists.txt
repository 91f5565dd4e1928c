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
set(replay ${CMAKE_CURRENT_SOURCE_DIR}/MarsReplay.java)
set_source_files_properties(real_mars.cpp PROPERTIES
  COMPILE_DEFINITIONS MARS_REPLAY_PATH="${replay}" OBJECT_DEPENDS ${replay})
