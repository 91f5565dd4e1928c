find_package(nlohmann_json 3.11 REQUIRED)

marsc_test(layers
  SOURCES includes_test.cpp layers.cpp symbols_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(layers_test marsc)
