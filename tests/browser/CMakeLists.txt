# scripts/test installs the packages that they import.
offstage_node_tests(browser)
add_subdirectory(poses)

# The tests of our own pages are the longest, so each browser gets a test, and they start first.
foreach(page playground report)
  foreach(browser chromium firefox)
    add_test(NAME browser_${page}_${browser}
      COMMAND ${CMAKE_COMMAND} -E env OFFSTAGE_BINARY=$<TARGET_FILE:offstage> BROWSER_ONLY=${browser}
        node ${CMAKE_CURRENT_SOURCE_DIR}/${page}/all.js)
    set_tests_properties(browser_${page}_${browser} PROPERTIES TIMEOUT 1800 COST 100)
  endforeach()
endforeach()
