add_library(marsc_random STATIC
  campaign.cpp
  control_flow.cpp
  emitted_cpp.cpp
  generator.cpp
  levels.cpp
  loops.cpp
  sample.cpp
  straight_code.cpp
  variables.cpp)
target_link_libraries(marsc_random PUBLIC marsc_backend marsc_frontend marsc_runtime marsc_test_support)

add_dependencies(marsc_random marsc)

marsc_test(random SOURCES random_test.cpp LIBRARIES marsc_random)

add_executable(random_programs main.cpp real_mars.cpp)
target_link_libraries(random_programs PRIVATE marsc_random)
target_link_libraries(random_programs PRIVATE Boost::program_options)
