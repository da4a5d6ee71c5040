offstage_test(pixels_test USES rendering)
