add_library(marsc_profile STATIC callgrind.cpp profiler.cpp)
target_link_libraries(marsc_profile PUBLIC marsc_calls)
