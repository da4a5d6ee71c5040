offstage_test(simd_test USES rendering)
