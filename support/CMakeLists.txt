add_library(marsc_support STATIC
  java_numbers.cpp
  java_random.cpp
  printable.cpp
  unicode.cpp)
target_link_libraries(marsc_support PUBLIC marsc_settings marsc_fmt)
if(EMSCRIPTEN)
  target_sources(marsc_support PRIVATE deflate_wasm.cpp)
else()
  target_sources(marsc_support PRIVATE deflate.cpp)
  target_link_libraries(marsc_support PRIVATE ZLIB::ZLIB)
endif()
