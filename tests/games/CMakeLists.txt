find_package(PNG REQUIRED)

marsc_test(game_sessions SOURCES sessions_test.cpp)
marsc_test(game_rules
  SOURCES matchsticks_test.cpp multiplication_test.cpp wordle_test.cpp
  LIBRARIES PNG::PNG)
