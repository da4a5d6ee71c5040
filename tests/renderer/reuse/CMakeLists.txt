offstage_test(reuse_test THREADED USES rendering glad)
