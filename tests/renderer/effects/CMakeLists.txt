offstage_test(effects_test THREADED USES rendering PACKAGES cairo)
