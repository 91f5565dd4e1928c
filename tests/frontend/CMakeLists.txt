marsc_test(frontend
  SOURCES
    assembled.cpp
    check_command_test.cpp
    diagnostics/messages_test.cpp
    diagnostics/spans_test.cpp
    display/display_test.cpp
    instructions/forms_test.cpp
    layout/constant_address_test.cpp
    layout/entry_point_test.cpp
    layout/file_order_test.cpp
    layout/program_test.cpp
    source/disk_files_test.cpp
    source/limits_test.cpp
    source/reading_test.cpp
    syntax/index_test.cpp
    syntax/tolerance_test.cpp
  LIBRARIES marsc_disk_files marsc_frontend)
add_dependencies(frontend_test marsc)
