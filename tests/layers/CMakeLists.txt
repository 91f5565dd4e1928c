
marsc_test(layers
  SOURCES includes_test.cpp layers.cpp symbols_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(layers_test marsc marsc_wasm)
