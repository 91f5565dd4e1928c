add_library(marsc_isa STATIC
  display.cpp
  instruction.cpp
  portable_image.cpp
  program.cpp
  program_image.cpp
  register_use.cpp
  syscalls.cpp)
target_link_libraries(marsc_isa PUBLIC marsc_support PRIVATE ZLIB::ZLIB)
