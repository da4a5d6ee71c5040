offstage_test(space_test USES rendering)
