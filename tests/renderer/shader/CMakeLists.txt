offstage_test(shader_test THREADED USES rendering glad)
