offstage_test(path_test USES path PACKAGES cairo)
