if(NOT EMSCRIPTEN)
  return()
endif()

set(random ${PROJECT_SOURCE_DIR}/tests/random)
file(GLOB generator CONFIGURE_DEPENDS
  ${random}/control_flow.cpp ${random}/generator.cpp ${random}/loops.cpp ${random}/sample.cpp
  ${random}/straight_code.cpp ${random}/variables.cpp)
add_executable(random_wasm EXCLUDE_FROM_ALL
  array_loops.cpp random_wasm.cpp ../support/memory_files.cpp ${generator})
target_link_libraries(random_wasm PRIVATE marsc_frontend marsc_wasm marsc_wasm_loader)
target_compile_options(random_wasm PRIVATE -O0)  # nearly all its time is spent in the libraries
target_link_options(random_wasm PRIVATE -sMODULARIZE=0 -sEXPORT_ES6=0 -sNODERAWFS -sEXIT_RUNTIME -O1)
set_target_properties(random_wasm PROPERTIES SUFFIX .cjs)
