marsc_test(frontend
  SOURCES
    assembled.cpp
    check_command_test.cpp
    disk_files_test.cpp
    display_test.cpp
    files_test.cpp
    limits_test.cpp
    messages_test.cpp
    program_test.cpp
    tolerance_test.cpp
  LIBRARIES marsc_disk_files marsc_frontend)
add_dependencies(frontend_test marsc)
