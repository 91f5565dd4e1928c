find_package(nlohmann_json 3.11 REQUIRED)

marsc_test(profile SOURCES profile_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(profile_test marsc)
