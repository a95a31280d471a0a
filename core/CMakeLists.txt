pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(undercroft_core STATIC ${sources})
target_include_directories(undercroft_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(undercroft_core PUBLIC cxx_std_23)
target_compile_options(undercroft_core PRIVATE $<$<CONFIG:Quick>:-O2> $<$<CONFIG:Release,RelWithDebInfo>:-O3>)
# GCC's vectoriser packs a cell's x and y together, which costs more than it saves.
target_compile_options(undercroft_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
target_link_libraries(undercroft_core PRIVATE PkgConfig::xxhash)

# Each folder is one unit. A hot function that is marked `flatten` then takes in all that is in headers or in its own
# folder, and calls the rest. Unlike link-time optimisation, that asks nothing of a project that embeds the library.
set_target_properties(undercroft_core PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME unit)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()
