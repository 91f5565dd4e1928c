marsc_test(conformance SOURCES conformance_test.cpp)
add_dependencies(conformance_test marsc)
