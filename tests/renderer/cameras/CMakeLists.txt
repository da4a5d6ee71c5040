offstage_test(cameras_test THREADED USES rendering)
