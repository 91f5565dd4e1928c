find_package(rapidcheck REQUIRED)

marsc_test(properties SOURCES round_trips_test.cpp LIBRARIES marsc_frontend rapidcheck)
# Run by hand, it picks a new seed each time.
set_tests_properties(properties PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=2000")
