offstage_test(scene_test USES rendering)
