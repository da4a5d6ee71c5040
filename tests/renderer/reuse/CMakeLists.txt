offstage_test(reuse_test THREADED USES rendering glad)
target_sources(reuse_test PRIVATE ../gl/gl_spy.cpp)
