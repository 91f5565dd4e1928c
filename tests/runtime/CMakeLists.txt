find_package(nlohmann_json 3.11 REQUIRED)

marsc_test(runtime
  SOURCES
    console_test.cpp
    devices_test.cpp
    dispatcher_test.cpp
    files_test.cpp
    guest.cpp
    java_test.cpp
    key_script_test.cpp
    messages_test.cpp
    pacer_test.cpp
    pictures_test.cpp
    unattended_test.cpp
  LIBRARIES marsc_frontend marsc_runtime nlohmann_json::nlohmann_json)
add_dependencies(runtime_test marsc)
