offstage_test(gl_test USES rendering glad)
