marsc_test(isa SOURCES isa_test.cpp LIBRARIES marsc_isa)
