find_package(doctest REQUIRED)

# The tests spend their time in the product, and would take longer to optimise than they saved.
add_compile_options(-O0)

add_library(marsc_test_support STATIC
  support/cpp_compiler.cpp support/memory_files.cpp support/process.cpp support/report.cpp
  support/scratch.cpp)
set_property(SOURCE support/cpp_compiler.cpp
  PROPERTY COMPILE_DEFINITIONS MARSC_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(marsc_test_support PUBLIC marsc_settings marsc_fmt doctest::doctest)
target_compile_definitions(marsc_test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  MARSC_IS_SANITIZED=$<BOOL:${MARSC_SANITIZE}>
  MARSC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MARSC_BINARY="${PROJECT_BINARY_DIR}/marsc")

# Apart from the rest, which programs with a main of their own link too.
add_library(marsc_test_main OBJECT support/main.cpp)
target_link_libraries(marsc_test_main PUBLIC marsc_test_support)

# One doctest program, run by CTest as one test.
function(marsc_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${test_SOURCES})
  target_link_libraries(${name}_test PRIVATE marsc_test_main ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
