offstage_test(server_test USES cli harness)
