marsc_test(debugger
  SOURCES commands_test.cpp history_test.cpp ../hosts/game.cpp ../hosts/pseudo_terminal.cpp
  LIBRARIES marsc_debugger marsc_random)
