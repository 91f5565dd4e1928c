find_package(nlohmann_json 3.11 REQUIRED)

marsc_test(checks
  SOURCES cases_test.cpp command_test.cpp planted_test.cpp
  LIBRARIES marsc_checks marsc_disk_files nlohmann_json::nlohmann_json)
add_dependencies(checks_test marsc)
