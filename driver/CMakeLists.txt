find_package(nlohmann_json 3.11 REQUIRED)
add_subdirectory(compare)

add_executable(marsc
  assembly_options.cpp
  bench.cpp
  bench_report.cpp
  build.cpp
  check.cpp
  command_line.cpp
  comparison.cpp
  diff.cpp
  engine.cpp
  listing.cpp
  main.cpp
  mars.cpp
  mars_arguments.cpp
  mars_displays.cpp
  mars_dumps.cpp
  run.cpp
)
target_link_libraries(marsc PRIVATE
  marsc_backend
  marsc_compare
  marsc_frontend
  marsc_runtime
  Boost::program_options
  nlohmann_json::nlohmann_json
)
set_target_properties(marsc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS MARSC_VERSION="${PROJECT_VERSION}")
target_link_options(marsc PRIVATE LINKER:--gc-sections)
