# The Python package, laid out in python/ of the build folder as it is when installed.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/undercroft)
pybind11_add_module(undercroft_python MODULE NO_EXTRAS module.cpp)
target_link_libraries(undercroft_python PRIVATE undercroft_proto)
# The library's symbols stay inside, so calls among them are direct, and another copy of it in the process is harmless.
target_link_options(undercroft_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(undercroft_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS undercroft/*.py undercroft/*.pyi undercroft/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
  configure_file(${source} ${package} COPYONLY)
endforeach()

install(TARGETS undercroft_python DESTINATION undercroft COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${sources} DESTINATION undercroft COMPONENT python EXCLUDE_FROM_ALL)
