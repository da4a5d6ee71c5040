offstage_test(sheets_test USES harness rendering PACKAGES zlib)
