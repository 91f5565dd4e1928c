add_library(marsc_calls STATIC call_stack.cpp)
target_link_libraries(marsc_calls PUBLIC marsc_core)
