offstage_node_tests(manual)
