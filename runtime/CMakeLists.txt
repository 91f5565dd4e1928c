find_package(nlohmann_json 3.11 REQUIRED)

# Only the headers of these are used. The libraries are loaded when a run needs them.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
find_path(FLUIDSYNTH_HEADERS fluidsynth.h REQUIRED)
find_path(CGIF_HEADERS cgif.h REQUIRED)
find_path(STB_HEADERS stb/stb_image_write.h REQUIRED)

add_library(marsc_runtime STATIC
  big_stack.cpp
  bitmap.cpp
  camera.cpp
  command_line.cpp
  devices.cpp
  dispatcher.cpp
  drawing.cpp
  explain.cpp
  fault.cpp
  fpu.cpp
  gif.cpp
  hosts/canvas.cpp
  hosts/speaker.cpp
  hosts/terminal.cpp
  hosts/terminal_keys.cpp
  hosts/terminal_screen.cpp
  hosts/window.cpp
  interpreter.cpp
  java.cpp
  key_script.cpp
  machine.cpp
  magnitude.cpp
  mapping.cpp
  memory.cpp
  outcome.cpp
  output.cpp
  output_file.cpp
  pacer.cpp
  png.cpp
  report.cpp
  run.cpp
  run_main.cpp
  signals.cpp
  stage.cpp
  supervisor.cpp
  syscalls/console.cpp
  syscalls/file_system.cpp
  syscalls/files.cpp
  syscalls/input.cpp
  syscalls/syscalls.cpp
  text.cpp
  timeout_guard.cpp)
target_include_directories(marsc_runtime SYSTEM PRIVATE
  ${SDL2_HEADERS} ${FLUIDSYNTH_HEADERS} ${CGIF_HEADERS} ${STB_HEADERS})
target_link_libraries(marsc_runtime
  PUBLIC marsc_isa Boost::program_options
  PRIVATE ZLIB::ZLIB nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
