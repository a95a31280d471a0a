find_package(benchmark REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(NODE node REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each folder with *_test.cpp files is one program: tests/proto/json is test_proto_json. A folder below tests/server
# links the library of the same name. Tests run in the project's root, and name its files by relative paths.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name test_${folder})
  set(library undercroft_proto)
  if(folder MATCHES "^server/([a-z]+)")
    set(library undercroft_${CMAKE_MATCH_1})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${library} GTest::gmock_main rapidcheck)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                       PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

# As in server/CMakeLists.txt, g++ 12 raises this falsely for a coroutine's lambdas.
target_compile_options(test_server_host PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

add_test(NAME scenarios COMMAND undercroft test scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.mjs)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND ${NODE} --test tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES ENVIRONMENT UNDERCROFT_BIN=$<TARGET_FILE:undercroft>)
endforeach()

add_executable(wolf_sheep_baseline EXCLUDE_FROM_ALL bench/wolf_sheep_baseline.cpp)
set_target_properties(wolf_sheep_baseline PROPERTIES CXX_STANDARD 20)
add_custom_target(benchmarks DEPENDS wolf_sheep_baseline)
file(GLOB sources CONFIGURE_DEPENDS bench/*_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE undercroft_batch benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()
# The host replaces operator new, so the others do not link it.
target_link_libraries(history_bench PRIVATE undercroft_host)
target_link_libraries(wire_bench PRIVATE undercroft_net)

if(UNDERCROFT_FUZZERS)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE undercroft_batch undercroft_host undercroft_levels -fsanitize=fuzzer)
  endforeach()
endif()
