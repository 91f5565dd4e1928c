add_library(marsc_runtime STATIC
  output_file.cpp)
target_link_libraries(marsc_runtime PUBLIC marsc_isa Boost::program_options)
