marsc_test(slices SOURCES slices_test.cpp LIBRARIES marsc_random)
