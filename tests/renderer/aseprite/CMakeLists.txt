offstage_test(aseprite_test USES aseprite rendering PACKAGES zlib)
