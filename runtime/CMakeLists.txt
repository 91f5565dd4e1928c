find_package(nlohmann_json 3.11 REQUIRED)

# Only the headers of these are used. The libraries are loaded when a run needs them.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
find_path(FLUIDSYNTH_HEADERS fluidsynth.h REQUIRED)
find_path(CGIF_HEADERS cgif.h REQUIRED)
find_path(STB_HEADERS stb/stb_image_write.h REQUIRED)

add_library(marsc_runtime STATIC
  devices/bitmap.cpp
  devices/devices.cpp
  engine/dispatcher.cpp
  engine/fpu.cpp
  engine/interpreter.cpp
  engine/magnitude.cpp
  entry/command_line.cpp
  entry/run_main.cpp
  explain/explain.cpp
  hosts/canvas.cpp
  hosts/process/output.cpp
  hosts/process/run.cpp
  hosts/process/supervisor.cpp
  hosts/process/timeout_guard.cpp
  hosts/speaker.cpp
  hosts/terminal.cpp
  hosts/terminal_keys.cpp
  hosts/terminal_screen.cpp
  hosts/window.cpp
  live/camera.cpp
  live/drawing.cpp
  live/gif.cpp
  live/pacer.cpp
  live/png.cpp
  live/stage.cpp
  machine/fault.cpp
  machine/machine.cpp
  machine/memory.cpp
  machine/text.cpp
  os/big_stack.cpp
  os/mapping.cpp
  os/output_file.cpp
  os/signals.cpp
  os/standard_streams.cpp
  record/key_script.cpp
  record/outcome.cpp
  record/report.cpp
  syscalls/console.cpp
  syscalls/file_system.cpp
  syscalls/files.cpp
  syscalls/input.cpp
  syscalls/syscalls.cpp)
target_include_directories(marsc_runtime SYSTEM PRIVATE
  ${SDL2_HEADERS} ${FLUIDSYNTH_HEADERS} ${CGIF_HEADERS} ${STB_HEADERS})
target_link_libraries(marsc_runtime
  PUBLIC marsc_isa Boost::program_options
  PRIVATE ZLIB::ZLIB nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
