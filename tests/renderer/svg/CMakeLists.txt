offstage_test(svg_test USES rendering)
