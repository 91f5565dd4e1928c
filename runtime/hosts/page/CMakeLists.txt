# The player that every page carries: the runtime, with no assembler or compiler.
add_executable(marsc_page_player
  bindings.cpp
  files.cpp
  player.cpp)
target_link_libraries(marsc_page_player PRIVATE marsc_runtime marsc_wasm_loader embind)
target_link_options(marsc_page_player PRIVATE -sENVIRONMENT=web -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm)
set_target_properties(marsc_page_player PROPERTIES SUFFIX .mjs)
