offstage_test(tilemap_test USES rendering PACKAGES zlib)
