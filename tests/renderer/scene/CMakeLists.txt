offstage_test(scene_test THREADED USES rendering)
