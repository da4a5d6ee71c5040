offstage_node_tests(s3)
