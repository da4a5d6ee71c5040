offstage_test(diff_test USES diff harness rendering)
