offstage_test(effects_test USES rendering PACKAGES cairo)
