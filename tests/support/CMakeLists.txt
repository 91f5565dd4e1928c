# The other files here are helpers for every suite.
marsc_test(support SOURCES java_test.cpp LIBRARIES marsc_support)
