offstage_test(scene_test THREADED SIMD USES rendering)
