offstage_test(reuse_test THREADED SIMD USES rendering glad)
