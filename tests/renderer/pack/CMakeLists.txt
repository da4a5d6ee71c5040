offstage_test(pack_test USES pack rendering atlas)
