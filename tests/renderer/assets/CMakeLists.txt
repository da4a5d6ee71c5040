offstage_test(assets_test USES assets PACKAGES libjpeg)
