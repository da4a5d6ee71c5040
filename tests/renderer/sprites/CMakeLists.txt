offstage_test(sprites_test USES rendering)
