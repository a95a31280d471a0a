# Installs the program, and describes the Debian package that holds it.
install(TARGETS undercroft COMPONENT program)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Undercroft program /)
set(CPACK_PACKAGE_NAME undercroft)
set(CPACK_PACKAGE_CONTACT "The Undercroft developers <undercroft@maintainers.invalid>" CACHE STRING
    "Who answers for the Debian package, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "headless dungeon simulation server")
set(CPACK_PACKAGE_DESCRIPTION "Simulates a dungeon's monsters, food chains and heroes, exactly and repeatably.
It serves REST, a WebSocket stream and a browser viewer, and runs scenarios
as regression tests.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

# Debian wants a changelog in its own format, compressed and with no timestamp. It points to ours.
set(package_docs ${PROJECT_BINARY_DIR}/package_docs)
file(TIMESTAMP ${PROJECT_SOURCE_DIR}/CHANGELOG.md changed "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${package_docs}/changelog "undercroft (${PROJECT_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md.gz.

 -- ${CPACK_PACKAGE_CONTACT}  ${changed}
")
configure_file(${PROJECT_SOURCE_DIR}/CHANGELOG.md ${package_docs} COPYONLY)
execute_process(COMMAND gzip --best --no-name --force changelog CHANGELOG.md WORKING_DIRECTORY ${package_docs}
                COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${package_docs}/changelog.gz ${package_docs}/CHANGELOG.md.gz
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/undercroft COMPONENT program)
