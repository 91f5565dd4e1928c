# The npm package, which also holds what the native command needs to write pages.
set(MARSC_PACKAGE ${PROJECT_BINARY_DIR}/../web CACHE PATH "Where the package is put")
set(MARSC_ESBUILD ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild --log-level=warning)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
