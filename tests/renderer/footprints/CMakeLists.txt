offstage_test(footprints_test USES compare rendering)
