offstage_test(compare_test USES compare rendering)
