offstage_test(operations_test USES harness http PACKAGES libpng zlib)
target_sources(operations_test PRIVATE ../end_to_end/checks.cpp)
