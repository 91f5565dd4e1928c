find_package(nlohmann_json 3.11 REQUIRED)

marsc_test(driver
  SOURCES commands_test.cpp compare_test.cpp diff_and_bench_test.cpp engines_test.cpp
  LIBRARIES marsc_backend marsc_compare marsc_frontend nlohmann_json::nlohmann_json)
add_dependencies(driver_test marsc)
