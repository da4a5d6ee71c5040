offstage_test(engines_test USES rendering)
