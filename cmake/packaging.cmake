include(GNUInstallDirs)

install(TARGETS offstage)
install(FILES protocol/schema.json protocol/openapi.json
  DESTINATION ${CMAKE_INSTALL_DATADIR}/offstage)
# Side by side as in the source, so that the links between them hold.
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples docker clients TYPE DOC USE_SOURCE_PERMISSIONS
  REGEX "/clients/[^/]+/(node_modules|dist|build|.*\\.(egg-info|tgz)|.*__pycache__)$" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Draws JSON scene graphs and draw lists through EGL, with no display and no GPU,
and returns pictures with draw stats, over HTTP or on the command line.")
# Debian requires the field. Whoever publishes the package names themselves here.
set(CPACK_PACKAGE_CONTACT "Not stated" CACHE STRING "The package's maintainer: NAME <EMAIL>")

# dpkg-shlibdeps finds what the binary links; the list has what it opens as it runs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/packages runtime
  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
string(REPLACE "\n" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${runtime}")

include(CPack)
