marsc_test(hosts
  SOURCES canvas_test.cpp game.cpp pseudo_terminal.cpp signals_test.cpp sound_test.cpp
    terminal_test.cpp tested_keys_test.cpp text_test.cpp typed_keys_test.cpp
  LIBRARIES marsc_frontend marsc_runtime)
add_dependencies(hosts_test marsc)

# Runs Xvfb and xdotool, and needs xfonts-base for SDL's dialogs.
find_package(X11 REQUIRED)
marsc_test(window SOURCES desktop.cpp game.cpp pseudo_terminal.cpp window_test.cpp LIBRARIES X11::X11)
add_dependencies(window_test marsc)

# D-Bus and Mesa, which SDL loads, leak by themselves.
set_tests_properties(hosts window PROPERTIES TIMEOUT 300 ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
