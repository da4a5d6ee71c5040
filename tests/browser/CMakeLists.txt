# Each NAME.test.js is a test, browser_NAME. scripts/test installs the packages that they import.
file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME browser_${name}
    COMMAND ${CMAKE_COMMAND} -E env OFFSTAGE_BINARY=$<TARGET_FILE:offstage> node ${script})
endforeach()
