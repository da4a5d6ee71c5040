offstage_test(space_test THREADED USES rendering)
