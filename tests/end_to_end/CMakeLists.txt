add_subdirectory(harness)
offstage_test(end_to_end_test USES harness support PACKAGES libbrotlienc libzstd zlib)
