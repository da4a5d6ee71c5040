offstage_test(queue_test USES queue)
