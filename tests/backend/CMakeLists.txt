marsc_test(backend
  SOURCES calls_test.cpp checks_test.cpp compiled.cpp contract_test.cpp effort_test.cpp
    entries_test.cpp instructions_test.cpp loops_test.cpp memory_test.cpp verify_test.cpp
  LIBRARIES marsc_backend marsc_frontend marsc_runtime)
