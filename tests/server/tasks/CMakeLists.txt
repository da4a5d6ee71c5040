# A binary of its own, because one that has had a thread can no longer fork.
offstage_test(tasks_test USES workers)
