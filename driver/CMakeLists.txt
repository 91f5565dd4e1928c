add_executable(marsc
  assembly_options.cpp
  build.cpp
  check.cpp
  command_line.cpp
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
  marsc_frontend
  marsc_runtime
  Boost::program_options
)
set_target_properties(marsc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS MARSC_VERSION="${PROJECT_VERSION}")
target_link_options(marsc PRIVATE LINKER:--gc-sections)
