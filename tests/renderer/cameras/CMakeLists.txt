offstage_test(cameras_test THREADED SIMD USES rendering)
