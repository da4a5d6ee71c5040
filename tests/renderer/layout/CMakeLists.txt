offstage_test(layout_test USES rendering)
