add_subdirectory(mock_driver)
offstage_test(devices_test USES diff harness)
target_compile_definitions(devices_test PRIVATE MOCK_DRIVER="$<TARGET_FILE:mock_driver>")
add_dependencies(devices_test mock_driver)
