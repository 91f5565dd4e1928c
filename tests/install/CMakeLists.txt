marsc_test(install SOURCES install_test.cpp)
target_compile_definitions(install_test PRIVATE MARSC_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(install_test marsc_man_page)
