find_program(NODE_PROGRAM node REQUIRED)

set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
set(bundled_files index.html icon.svg viewer.js text-editor.js viewer.css display.woff licences.txt)
list(TRANSFORM bundled_files PREPEND ${bundle}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* ${PROJECT_SOURCE_DIR}/proto/typescript/src/*)

add_custom_command(
  OUTPUT ${bundled_files}
  COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${bundle}
  DEPENDS ${sources} bundle.mjs index.html icon.svg ${PROJECT_SOURCE_DIR}/package-lock.json
          ${PROJECT_SOURCE_DIR}/tsconfig.json
  COMMENT "Bundling the viewer"
  VERBATIM)

add_library(undercroft_viewer STATIC files.cpp)
target_link_libraries(undercroft_viewer PUBLIC undercroft_proto)
undercroft_embed(undercroft_viewer FUNCTION viewer_files BASE ${bundle} FILES ${bundled_files})
