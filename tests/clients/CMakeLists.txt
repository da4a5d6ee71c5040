# scripts/test installs the tools that they run.
offstage_node_tests(clients)
