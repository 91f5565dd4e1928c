marsc_test(cpp SOURCES building_test.cpp floats_test.cpp golden_test.cpp kept_test.cpp same.cpp)
marsc_test(debugging SOURCES debugging_test.cpp)
add_dependencies(cpp_test marsc)
add_dependencies(debugging_test marsc)
