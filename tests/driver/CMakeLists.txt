
marsc_test(driver
  SOURCES
    commands/build_test.cpp
    commands/command_line_test.cpp
    commands/diff_and_bench_test.cpp
    commands/run_test.cpp
    compare/verdict_test.cpp
    engine_test.cpp
    mars/mars_test.cpp
    outputs_test.cpp
  LIBRARIES
    marsc_backend marsc_compare marsc_disk_files marsc_frontend nlohmann_json::nlohmann_json)
add_dependencies(driver_test marsc)
