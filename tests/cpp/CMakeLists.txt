marsc_test(cpp SOURCES building_test.cpp golden_test.cpp)
marsc_test(debugging SOURCES debugging_test.cpp)
add_dependencies(cpp_test marsc)
add_dependencies(debugging_test marsc)
