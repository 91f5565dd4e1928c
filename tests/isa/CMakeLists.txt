marsc_test(isa SOURCES isa_test.cpp register_use_test.cpp LIBRARIES marsc_core)
