# scripts/test installs the packages that they import.
offstage_node_tests(browser)
add_subdirectory(poses)
