find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
include(embed/embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/proto/(examples|python)/")
add_library(undercroft_proto STATIC ${sources})
add_library(Undercroft::undercroft ALIAS undercroft_proto)
target_compile_definitions(undercroft_proto PUBLIC UNDERCROFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(undercroft_proto
  PUBLIC undercroft_core fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::zstd PkgConfig::xxhash)

# Tests save and reload worlds thousands of times.
set_source_files_properties(keyframe/keyframe_bytes.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Quick>:-O2>)

set(scenarios ${PROJECT_SOURCE_DIR}/scenarios)
file(GLOB rulesets CONFIGURE_DEPENDS ${scenarios}/rules/*.json)
undercroft_embed(undercroft_proto FUNCTION ruleset_files BASE ${scenarios}/rules FILES ${rulesets})
file(GLOB built_ins CONFIGURE_DEPENDS ${scenarios}/*.json)
undercroft_embed(undercroft_proto FUNCTION scenario_files BASE ${scenarios} FILES ${built_ins})
