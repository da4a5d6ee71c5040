offstage_test(server_test USES cli harness)
offstage_add_subfolders()
