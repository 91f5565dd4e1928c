marsc_test(explain
  SOURCES ../guest.cpp causes_test.cpp messages_test.cpp open_calls_test.cpp
  LIBRARIES marsc_frontend marsc_runtime nlohmann_json::nlohmann_json)
add_dependencies(explain_test marsc)
