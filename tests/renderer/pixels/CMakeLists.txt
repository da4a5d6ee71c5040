offstage_test(pixels_test THREADED USES rendering)
