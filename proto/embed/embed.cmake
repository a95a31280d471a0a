# undercroft_embed(TARGET FUNCTION name BASE folder FILES file...)
#
# Compiles files into TARGET as `std::span<const EmbeddedFile> undercroft::name()`, which a header of the caller's
# declares. Each file is named by its path below BASE, and may be the output of a custom command in the same folder.
function(undercroft_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;BASE" "FILES")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_source.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dfunction=${arg_FUNCTION} -Dbase=${arg_BASE} "-Dfiles=${arg_FILES}" -Dsource=${source}
            -P ${script}
    DEPENDS ${arg_FILES} ${script}
    COMMENT "Embedding ${arg_FUNCTION}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
