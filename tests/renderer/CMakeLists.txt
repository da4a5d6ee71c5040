offstage_add_subfolders()
offstage_test(renderer_test THREADED SIMD USES rendering PACKAGES cairo)
