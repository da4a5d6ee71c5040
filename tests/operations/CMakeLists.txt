offstage_test(operations_test USES harness http PACKAGES zlib)
