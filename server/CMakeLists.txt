# Linked statically where the system allows, so that the program does not depend on one release of Boost.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG QUIET COMPONENTS url)
if(NOT TARGET Boost::url)
  set(Boost_USE_STATIC_LIBS OFF)
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
endif()
find_package(CLI11 REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# g++ 12 raises both falsely: the first for a coroutine's lambdas in a unity build, the second inside std::expected.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-maybe-uninitialized>")

# Makes the library undercroft_FOLDER from the sources in FOLDER; the other arguments are what it links.
function(undercroft_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(undercroft_${folder} STATIC ${sources})
  target_include_directories(undercroft_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(undercroft_${folder} PUBLIC ${ARGN})
endfunction()

undercroft_folder(net Boost::headers Boost::url PkgConfig::deflate spdlog::spdlog Threads::Threads ZLIB::ZLIB)
undercroft_folder(store undercroft_proto Boost::headers SQLiteCpp spdlog::spdlog Threads::Threads)
undercroft_folder(batch undercroft_proto Boost::headers Threads::Threads)
undercroft_folder(lab undercroft_batch PkgConfig::xxhash)
undercroft_embed(undercroft_lab FUNCTION report_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/lab
                 FILES ${CMAKE_CURRENT_SOURCE_DIR}/lab/report.html ${CMAKE_CURRENT_SOURCE_DIR}/lab/report.css)
undercroft_folder(levels undercroft_proto Boost::headers pugixml::pugixml PkgConfig::deflate PkgConfig::zstd)
undercroft_embed(undercroft_levels FUNCTION level_files BASE ${CMAKE_CURRENT_SOURCE_DIR}/levels
                 FILES ${CMAKE_CURRENT_SOURCE_DIR}/levels/things.json)
undercroft_folder(host undercroft_proto undercroft_store Boost::headers PkgConfig::xxhash)
add_subdirectory(viewer)
undercroft_folder(api undercroft_batch undercroft_host undercroft_levels undercroft_net undercroft_viewer
                  prometheus-cpp::core)
undercroft_folder(cli undercroft_api undercroft_batch undercroft_lab CLI11::CLI11)

# Little time is spent in these, and much in optimising them.
foreach(folder IN ITEMS cli levels)
  target_compile_options(undercroft_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_executable(undercroft cli/main.cpp)
target_link_libraries(undercroft PRIVATE undercroft_cli)
set_target_properties(undercroft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
