offstage_add_subfolders()
offstage_test(renderer_test THREADED USES rendering PACKAGES cairo)
