
marsc_test(runtime
  SOURCES
    devices/devices_test.cpp
    engine/dispatcher_test.cpp
    engine/session_test.cpp
    guest.cpp
    hosts/limits_test.cpp
    hosts/unattended_test.cpp
    live/pacer_test.cpp
    live/pictures_test.cpp
    record/key_script_test.cpp
    syscalls/console_test.cpp
    syscalls/files_test.cpp
  LIBRARIES marsc_frontend marsc_runtime nlohmann_json::nlohmann_json)
add_dependencies(runtime_test marsc)
add_subdirectory(explain)
